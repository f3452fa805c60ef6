"""Why a text is refused rather than read as a game that its writer may not have meant."""

from ishiban.games.refusal import Reason

MOST_GAMES = 5000


class Doubt(Reason):
    NUMBER_MISSING = "move {number} is missing"
    NUMBER_REPEATED = "move number {number} is given twice"
    NUMBER_WRONG = "the number {number} does not count the moves before it: one is missing or extra"
    NUMBER_UNORDERED = "move {number} is out of order, and not every line starts with a number"
    COLOUR_LISTS = "the moves seem to be listed by colour: give them in the order of play"
    MOVE_OR_REMARK = '"{text}" could be a move or a remark: put remarks in braces'
    RESULT_WRONG = 'the result "{text}" does not agree with the moves'
    RULES_UNCLEAR = '"{text}" does not fit the rules {rules}: add a header that names the rules'
    SETUP_UNCLEAR = '"{text}" looks like a set-up: write it as [Setup "…"]'
    SETUP_SHARED = "the game has no headers, and may or may not start from the set-up above"
    NOT_A_RECORD = (
        'this is a log and not a record ("{text}"): paste it into the page, which lets you check '
        "each line"
    )
    LINK_OR_WORDS = '"{text}" could be moves of the link or words after it: give the link alone'
    NO_GAME = "no moves were found that are legal under any rules"
    LOG_TOO_LONG = "the log is over the limit of 4,000 lines or 200,000 characters"
    TOO_MANY_WORDS = "the record is over the limit of 200,000 words and comments"
    TOO_MANY_GAMES = "the text is over the limit of 5,000 games"


class BadImport(Reason):
    OTHER_GAME = 'this {program} file is of "{text}", which Ishiban does not play'
    IMPORT_DAMAGED = "the {program} file is damaged"
    WRONG_PLAYER = "it is marked as the move of a player who is not on turn"
    NO_SUCH_PLACE = "these coordinates name no cell of this board"
    BOARD_DIFFERS = "its moves do not lead to the position that it states"
    DUTY_DROPPED = (
        "AbstractPlay drops the duty to block once a player is out, and Ishiban keeps it: "
        "{blocks} had to be blocked"
    )
