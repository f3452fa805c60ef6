"""A game of the library as a record for other people and programs."""

from dataclasses import replace

from ishiban.records.formats.text.headers import headers_of
from ishiban.records.formats.text.pgn import write_record
from ishiban.records.formats.text.results import with_result
from ishiban.records.model import limits
from ishiban.records.model.match import Match
from ishiban.records.model.reasons import OverLimit


def write_match(match: Match) -> str:
    """Return the record with its name, players, date and result, or raise Refusal.

    Only a game that was over a limit when it came here is refused: it could not be read back.
    """
    match.record.check_depth()
    text = write_record(with_result(replace(match.record, headers=headers_of(match))))
    limits.check_size(text, limits.RECORD_BYTES, OverLimit.RECORD_TOO_LARGE)
    return text
