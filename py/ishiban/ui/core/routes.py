"""The actions that lead into a feature, or that several screens answer in their own way.

An action that only one feature sends is declared in that feature. The names of those that open a
screen stand in players' browser histories, so they do not change.
"""

from ishiban.records.formats.opened import Opened
from ishiban.records.model.record import Record
from ishiban.ui.core.actions import Act, Action, Field

HOME = Action("home", None, "home")
NEW = Action("new", "", "lineup")
"""Open the dialog for a new game of a family."""
START = Action("start", "", "lineup")
"""Start the usual game of a family."""
OFFER = Action[Record | None]("offer", None, "lineup")
"""Open the dialog for playing on from the end of a record."""
PLAY = Action("play", None, "play")
RESIGN_FIRST = Action[Act | None]("resign-first", None, "play")
"""Ask whether to resign the rated game in hand, and if so go on to this route."""
ANALYSE = Action("analyse", "", "analysis")
"""Open the game in hand at a place in its tree, by default the move on show."""
EXPLORE = Action[tuple[int, tuple[int, ...]]]("explore-from", (0, ()), "analysis")
"""Open the game in hand at a node, and play moves from there."""
NEW_ANALYSIS = Action("new-analysis", "", "analysis")
EDIT = Action("edit", "", "editor")
REVIEW = Action("review", None, "review")
LESSONS = Action("lessons", "", "learn")
LESSON = Action("lesson", "", "learn")
PUZZLES = Action("puzzles", "", "learn")
PUZZLE = Action("puzzle", "", "learn")
DAILY = Action("daily", "", "learn")
"""Open a family's puzzle of the day."""
PRACTISE = Action("practise", "", "learn")
"""Open a puzzle of a family, a theme and any rules, which slashes part."""
STRATEGY = Action("strategy", "", "learn")
THEME = Action("theme", "", "learn")
MODEL_GAME = Action("model-game", "", "learn")
FIND_BETTER = Action("find-better", 0, "coach")
"""Try again the key moment at this move of the reviewed game in hand, and then the later ones."""
PROGRESS = Action("progress", "", "coach")
CARDS = Action("cards", "", "coach")
OPENINGS = Action("openings", "", "openings")
LIBRARY = Action("library", None, "library")
BACK_UP = Action("back-up", None, "library")
RESTORE = Action("restore", "", "library")
LINK = Action("link", "", "importing.links")
"""Take in what follows a link's `#`."""
IMPORT = Action("import", "", "importing")
FILES = Action[tuple[tuple[str, bytes | None], ...]]("files", (), "importing")
"""Take in files, each a name and its content, or None if the browser could not read it."""
ENTER = Action("enter", "", "importing")
"""Copy a game by hand: a `new` one, or else the one in hand."""
OPEN_PART = Action("open-part", None, "importing")
EMBED = Action("embed", "", "embed")
"""Show what follows a link's `#` in the viewer for a frame."""
SHARE = Action("share", None, "sharing")
FRIEND = Action("friend", None, "friends")
"""Open the dialog for a game with friends."""
FROM_FRIEND = Action[tuple[Opened, bool] | None]("from-friend", None, "friends")
"""Take in a link to such a game, and say whether it came by the address bar."""
TAKE_BACK = Action("friend-take-back", None, "friends")
FRIEND_REMATCH = Action("friend-rematch", None, "friends")
OPEN = Action("open", "", "help")
"""Open `settings`, `keys`, `about`, or the rules of a family."""

RESUME = Action("resume", "", "shell")
"""Open a saved game, or with no id the game in hand."""
MOVE = Action("move", "", "shell")
STEP = Action("step", 0, "shell")
SET = Action("set", Field(), "shell")
TOGGLE = Action("toggle", "", "shell")
COPY = Action("copy", "", "shell")
CLOSE = Action("close", None, "shell")
DISMISS = Action("dismiss", None, "shell")

UNDO = Action("undo", None)
GOTO = Action("goto", 0)
HINT = Action("hint", None)
REMATCH = Action("rematch", None)
RETRY = Action("retry", None)
RULES = Action("rules", Field())
RETRACT = Action("take-back", None)
PLAY_ON = Action("play-on", None)
TAKE_OVER = Action("take-over", None)
