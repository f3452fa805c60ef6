"""What a message from another device may change. Loss, repeats and disorder do no harm."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from ishiban.games.position import RESIGN, TIMEOUT
from ishiban.games.refusal import Refusal
from ishiban.records.model.match import Match
from ishiban.records.model.record import ROOT
from ishiban.remote.line import (
    Line,
    Step,
    fork,
    laid,
    leading,
    line_of,
    plays,
    replayed,
    resigned,
)
from ishiban.remote.message import Letter, Message, packed_message, unpacked_message
from ishiban.remote.reasons import BadMessage
from ishiban.remote.seating import invited, seat_offered, seated, shares_seats, with_keys
from ishiban.remote.table import Ask, seat_of, table_of, tabled
from ishiban.remote.taking_back import binds, gone_back, has_unsent_move, settled, unplayed
from ishiban.remote.timing import relaid

Signed = Sequence[Message]
"""Messages that came under the keys of their seats."""


def joined(match: Match, letter: Letter, private: str, public: str, name: str) -> Match:
    """Return the game in a link that this device did not hold. `private` is random."""
    match = invited(match, letter, private, public, name)
    return tabled(match, words=_best_words(match, [*letter.others, letter.message]))


def from_link(match: Match, letter: Letter, now: float) -> Match:
    """Return the game after a link, which is the same object if it held nothing new.

    In a game by link it is trusted for the other seats, since a person chose to open it. Raise
    Refusal if it changes earlier moves, or moves for a seat that it may not move for.
    """
    table, message = table_of(match), letter.message
    if letter.secret != table.secret:
        raise Refusal(BadMessage.REMOTE_GARBLED)
    if table.secret and table.signed and not message.signature:
        if is_pending(match, message) or message.ask not in (None, table.ask):
            raise Refusal(BadMessage.REMOTE_UNSIGNED)
        return match
    after = with_keys(match, message)
    if table.secret and message.signature:
        after, refusals = _from_signed(after, [*letter.others, message], now)
        if message.seat in refusals and after.record is match.record:
            raise refusals[message.seat][1]
    else:
        after = _received(after, message, now, None)
        for at, name in enumerate(letter.names):  # of a third seat, a name only fills a blank
            after = after if table_of(after).names[at] else _with_name(after, at, name, now)
    if seat_of(after) is None and (seat := seat_offered(after, letter)) is not None:
        after = seated(after, seat)
    return match if after == match else after


def from_relays(match: Match, messages: Signed, now: float) -> Match:
    """Return the game after signed messages, the oldest first. What does not fit is ignored.

    If a friend's latest contradicts this game, it is kept as the table's `rival`.
    """
    after, refusals = _from_signed(match, messages, now)
    for seat, (message, refusal) in refusals.items():
        if refusal.reason is BadMessage.REMOTE_REWRITES and seat != seat_of(after):
            after = tabled(after, rival=(seat, message.backs, *message.moves))
    return match if after == match else after


def is_pending(match: Match, message: Message) -> bool:
    """Say whether a message has something that the game may yet come to take."""
    backs, moves = table_of(match).backs, match.record.main_line
    lacking = message.moves != moves[: len(message.moves)]
    return message.backs > backs or (message.backs == backs and lacking)


def conceded(match: Match) -> Match:
    """Give this game's line up for its rival, or raise Refusal."""
    table = table_of(match)
    line = replayed(match.record, table.rival[2:])
    match, backs = relaid(match, laid(match.record, line)), table.rival[1]
    return tabled(match, backs=backs, cuts=table.cuts + 1, sent=len(line), ask=None, rival=())


def owes(match: Match) -> bool:
    """Say whether the others have yet to be told something."""
    table, seat = table_of(match), seat_of(match)
    return table.news or any(step.seat == seat for step in line_of(match.record)[table.sent :])


def marked_sent(match: Match) -> Match:
    return tabled(match, sent=len(line_of(match.record)), news=False, spoken=True)


def words_of(match: Match) -> tuple[Message, ...]:
    """Return what the other seats last signed, in a game where that is passed on."""
    with suppress(Refusal):
        return tuple(unpacked_message(it, len(match.players)) for it in table_of(match).words)
    return ()


def _from_signed(
    match: Match, messages: Signed, now: float
) -> tuple[Match, dict[int, tuple[Message, Refusal]]]:
    """Return the game, and each seat whose last message was not taken whole, with the reason."""
    for message in messages:
        with suppress(Refusal):
            match = with_keys(match, message)
    keys, refusals = table_of(match).keys, dict[int, tuple[Message, Refusal]]()
    held = (m for m in (*words_of(match), *messages) if m.key == keys[m.seat])
    signed = [message for message in held if shares_seats(match, message)]
    waiting = [
        m for at, m in enumerate(signed) if not any(_repeats(it, m) for it in signed[at + 1 :])
    ]
    for _ in range(2 * len(keys)):  # one seat's message may wait for another's
        before = match.record
        for message in waiting:
            refusals.pop(message.seat, None)
            try:
                match = _received(match, message, now, signed)
            except Refusal as refusal:
                refusals[message.seat] = message, refusal
        doubted = {message.seat for message in waiting if is_pending(match, message)}
        waiting = [message for message in waiting if message.seat in doubted]
        if match.record is before:
            break
    if any(message.seat != seat_of(match) for message in signed):
        match = tabled(match, signed=True, words=_best_words(match, signed))
    return match, refusals


def _repeats(later: Message, earlier: Message) -> bool:
    alike = (later.seat, later.backs, later.ask) == (earlier.seat, earlier.backs, earlier.ask)
    return alike and later.moves[: len(earlier.moves)] == earlier.moves


def _best_words(match: Match, signed: Signed) -> tuple[str, ...]:
    """Keep of each other seat what vouches for the most."""
    moves, best = match.record.main_line, {}

    def worth(word: Message) -> tuple[object, ...]:
        ask = (*word.ask[:2], word.seat in word.ask.agreed) if word.ask else ()
        return word.backs, fork(word.moves, moves), len(word.moves), ask

    for word in sorted(signed, key=worth) if len(match.players) > 2 else ():
        if word.signature and word.seat != seat_of(match):
            best[word.seat] = word
    return tuple(packed_message(best[seat]).hex() for seat in sorted(best))


def _received(match: Match, message: Message, now: float, signed: Signed | None) -> Match:
    whole = theirs = replayed(match.record, message.moves)
    if message.backs > table_of(match).backs:
        match = _taken_back(match, message, theirs, signed)
    current, sender = message.backs == table_of(match).backs, message.seat
    if signed is not None:
        theirs = _vouched(match, message, theirs, signed)
    match = _with_moves(match, message, theirs, current, signed is not None)
    line, table = line_of(match.record), table_of(match)
    seats = {*table.joined, *(message.joined if signed is None else [sender])}
    # A seat that has resigned has no move to bring.
    confirmed = Step(sender, TIMEOUT) in whole or sender in resigned(whole)
    match = tabled(
        match,
        joined=tuple(sorted(seats)),
        started=table.started or message.started,
        claims=tuple(seat for seat in table.claims if not (seat == sender and confirmed)),
        ask=_joined_asks(match, message, signed is not None) if current else table.ask,
    )
    if current and plays(line) == plays(whole):
        match = _with_name(match, sender, message.name, now)
        match = tabled(match, rival=()) if table.rival[:1] == (sender,) else match
    if line == whole and match.position.over and sender != seat_of(match):
        match = tabled(match, ended=tuple(sorted({*table.ended, sender})))
    return settled(match)


def _taken_back(match: Match, message: Message, theirs: Line, signed: Signed | None) -> Match:
    """Follow a take-back that was settled elsewhere, if everyone did agree to it."""
    table, seat, position = table_of(match), seat_of(match), match.position
    line, ask = line_of(match.record), table.ask
    shared = fork(plays(line), plays(theirs))
    if signed is not None:
        agreed = {
            word.seat
            for word in signed
            if word.backs > table.backs
            or (word.backs == table.backs and word.ask and word.seat in word.ask.agreed)
        }
        record, end = match.record.extended(ROOT, message.moves)
        if set(position.live) - {seat, *record[end].position.out} - agreed:
            raise Refusal(BadMessage.REMOTE_UNSIGNED)
    bound = ask and seat in ask.agreed and binds(ask, line) and message.backs == table.backs + 1
    if ask and bound and shared >= len(plays(line[: ask.to])):
        return gone_back(match, ask.to, message.backs)
    own_word = signed is not None and message.seat == seat
    if own_word or seat is None or (len(match.players) > 2 and position.out[:1] == (seat,)):
        return gone_back(match, fork(line, theirs), message.backs)
    raise Refusal(BadMessage.REMOTE_REWRITES)


def _vouched(match: Match, message: Message, theirs: Line, signed: Signed) -> Line:
    """Cut a line at the first new step that its own seat has not signed.

    Anyone may claim another's timeout, but this seat's is for its own clock to say.
    """
    line, own = line_of(match.record), seat_of(match)
    start, left = fork(line, theirs), resigned(line)
    if start == len(theirs):
        return theirs
    sworn = [0] * len(match.players)
    for word in signed:
        # Who no longer plays cannot be robbed by a move that was taken back.
        if word.backs == message.backs or own not in match.position.live:
            sworn[word.seat] = max(sworn[word.seat], fork(word.moves, message.moves))
    known = plays(line)
    for at, (seat, move) in enumerate(theirs[start:], start):
        claim = move == TIMEOUT and (seat != own or own in left)
        if at < sworn[seat] or claim or (move == RESIGN and seat in left):
            continue
        so_far = plays(theirs[: at + 1])
        if move == RESIGN or so_far != known[: len(so_far)]:
            if message.backs == table_of(match).backs:
                leading(line, theirs)  # which refuses a line that contradicts this one
            return theirs[:at]
    return theirs


def _with_moves(match: Match, message: Message, theirs: Line, current: bool, signed: bool) -> Match:
    seat, line = seat_of(match), line_of(match.record)
    resigning = resigned(theirs) - resigned(line)
    if resigning and has_unsent_move(match):
        before = unplayed(match)
        if len(before.position.live) == 2 and line != theirs[: len(line)]:
            match, line = before, line[:-1]  # the game had ended before that move
    if not current:
        record = laid(match.record, line, resigning) if resigning else match.record
    elif theirs == line[: len(theirs)]:
        return _known_to(match, message, len(theirs))
    elif line == theirs[: len(line)]:
        record = laid(match.record, theirs)
    else:
        lead = leading(line, theirs)
        while lead and lead[-1].move == RESIGN:
            lead = lead[:-1]
        record = laid(match.record, lead, resigned(line) | resigned(theirs))
    new = line_of(record)
    if new == line:
        return match
    added = _added(line, new)
    for step in added:
        if step.move >= 0 and step.seat in resigned(line):
            raise Refusal(BadMessage.REMOTE_REWRITES)
        if step.move == TIMEOUT and not match.clock:
            raise Refusal(BadMessage.REMOTE_GARBLED)
        if step.seat == seat and not signed:
            raise Refusal(BadMessage.REMOTE_MOVES_FOR_YOU)
    first = len(message.moves) - len(message.spent)
    known = fork(new, theirs) if current else 0
    times = {at: time for at, time in enumerate(message.spent, first) if at < known}
    match = relaid(match, record, times)
    if match.clock and message.left and fork(line, new) < min(first, known):  # a long way behind
        match = replace(match, clock=replace(match.clock, left=message.left, spent=message.spent))
    table = table_of(match)
    unsent = [step for step in line[table.sent :] if step.seat == seat and step in new[known:]]
    claims = {step.seat for step in added if signed and step.move == TIMEOUT} - {seat}
    match = tabled(
        match,
        sent=len(new) - 1 - new[::-1].index(unsent[0]) if unsent else len(new),
        cuts=table.cuts + (signed and fork(line, new) < len(line)),
        claims=tuple(sorted({*table.claims, *claims})),
    )
    return _known_to(match, message, known)


def _known_to(match: Match, message: Message, length: int) -> Match:
    table = table_of(match)
    delivered = table.delivered if message.seat == seat_of(match) else max(table.delivered, length)
    return tabled(match, sent=max(table.sent, length), delivered=delivered)


def _added(old: Line, new: Line) -> list[Step]:
    resignations = [Step(seat, RESIGN) for seat in resigned(new) - resigned(old)]
    return [*plays(new)[fork(plays(old), plays(new)) :], *resignations]


def _with_name(match: Match, seat: int, name: str, now: float) -> Match:
    names = table_of(match).names
    if not name or name == names[seat] or seat == seat_of(match):
        return match
    players = (replace(p, name=name) if at == seat else p for at, p in enumerate(match.players))
    match = replace(match.seated(players), named=now)
    return tabled(match, names=(*names[:seat], name, *names[seat + 1 :]))


def _joined_asks(match: Match, message: Message, signed: bool) -> Ask | None:
    ours, theirs, seat = table_of(match).ask, message.ask, seat_of(match)
    if theirs is None or (ours and ours[:4] > theirs[:4]):
        return ours
    # Nobody else can agree for this seat, and over a relay nobody can for any other.
    agreed = set(theirs.agreed) & {message.seat} if signed else set(theirs.agreed) - {seat}
    if ours and ours[:4] == theirs[:4]:
        agreed |= set(ours.agreed)
        theirs = theirs._replace(declined=ours.declined or theirs.declined)
    return theirs._replace(agreed=tuple(sorted(agreed))) if theirs.by in agreed else ours
