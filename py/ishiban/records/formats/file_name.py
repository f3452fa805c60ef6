"""A name for a game's file that every system accepts."""

import re
import time

from ishiban.records.model.match import Match

_LONGEST_NAME = 48


def file_name(match: Match, suffix: str = ".txt") -> str:
    """Return the rules, the local date and the letters and digits of the game's name.

    It starts with the rules name, so it is never hidden, an option or one of Windows' devices.
    """
    date = time.strftime("%Y-%m-%d", time.localtime(match.created))
    name = "-".join(re.findall(r"[^\W_]+", match.name))[:_LONGEST_NAME]
    return f"{match.record.game.name}-{date}-{name}".rstrip("-") + suffix
