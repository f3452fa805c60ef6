"""Why a record, link, save or backup is refused."""

from ishiban.games.refusal import Reason


class OverLimit(Reason):
    RECORD_TOO_LARGE = "the record is over the limit of 1 MB"
    TOO_MANY_MOVES = "the record is over the limit of 20,000 moves"
    VARIATIONS_TOO_DEEP = "the variations are over the limit of 100 deep"
    LINK_TOO_LARGE = "the link is over the limit of 64 KB"
    SAVE_TOO_LARGE = "the saved game is over the limit of 8 MB"
    BACKUP_TOO_LARGE = "the backup is over the limit of 32 MB"
    FULL_OF_MOVES = "a game holds at most 20,000 moves, variations included"
    FULL_OF_TEXT = "a game with its comments and marks must fit in a record of 1 MB"
    NESTED_TOO_DEEP = "variations nest at most 100 deep"


class BadRecord(Reason):
    UNREADABLE_FILE = "cannot read {path}: {cause}"
    UNKNOWN_ENCODING = "the file is not text in UTF-8, UTF-16, Shift_JIS or Windows-1252"
    RECORD_EMPTY = "the record is empty"
    NO_RULES = 'the record names no rules: add a header such as [Rules "yavalath"], or use --rules'
    BROKEN_HEADER = "the header {text} is not closed"
    GIVEN_TWICE = '{key} is given twice, as "{first}" and as "{second}"'
    TITLE_OR_MOVES = '"{text}" could be a title or moves: remove it, or number the moves from 1'
    BAD_MOVE = "move {number} ({text}) cannot be played"
    BAD_VARIATION_MOVE = "move {number} ({text}) in a variation cannot be played"
    WRONG_COLOUR = "it is marked with a colour that is not on turn"
    BAD_MARK = "that mark cannot be drawn on this board"
    OPEN_COMMENT = 'the comment "{text}" is not closed'
    OPEN_VARIATION = "the variation at move {number} is not closed"
    STRAY_BRACKET = "a closing bracket after move {number} ends no variation"
    EARLY_VARIATION = "a variation opens before the move that it replaces"
    SECOND_GAME = "a second game starts after move {number}: give one game at a time"


class BadLink(Reason):
    LINK_EMPTY = "the link holds no game: it may be incomplete"
    LINK_CUT = "the link is incomplete: its end was cut off"
    LINK_ALTERED = "the link is damaged: it was altered on the way"
    LINK_NEWER = "the link is damaged, or comes from a newer version of Ishiban"
    LINK_NO_RULES = "the link names no rules"
    UNKNOWN_SEAT = '"{text}" is not a seat: use human, friend, live, or ai1 to ai8'
    SEAT_COUNT = "the link has {found} seats, but the game has {wanted}"
    BAD_CLOCK = '"{text}" is not a clock: give the seconds at the start and a move, such as 180,2'
    BAD_PLY = '"{text}" is not the number of a move in the link, from 0 to {last}'


class BadSave(Reason):
    SAVE_DAMAGED = "the saved game is damaged"
    SAVE_NEWER = "the saved game comes from a newer version of Ishiban"
    BACKUP_DAMAGED = "the backup is damaged"
    BACKUP_NEWER = "the backup comes from a newer version of Ishiban"
    BACKUP_NOT_GAME = "this is a backup of a library, not one game"
    NOT_JSON = "it is cut short, or is not JSON"
    BAD_FIELD = 'its "{field}" is missing or wrong'
