"""The player's preferences."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any

LANGUAGES = ("en", "ja")
CHOICES = {
    "language": (None, *LANGUAGES),
    "theme": (None, "light", "dark"),
    "confirm": (None, "always", "never"),
}
"""The values of each setting that is not a switch. None leaves it to the device."""
SWITCHES = (
    *("coordinates", "numbers", "turned", "sound", "race", "aids", "study_aids", "shortcuts"),
    "catch_up",
)
_LISTS = ("lineups", "logs", "facing", "tips")


@dataclass(frozen=True, slots=True)
class Settings:
    language: str | None = None
    theme: str | None = None
    confirm: str | None = None
    """Whether a move waits for Confirm. Left to the device: by touch, where cells are small."""
    coordinates: bool = True
    numbers: bool = False
    turned: bool = False
    """Show Yavalath with one line vertical, as Board Game Arena does."""
    sound: bool = True
    race: bool = False
    """Show how far each player still has to go, in a game that is a race."""
    aids: bool = False
    """Show the aids during a game."""
    study_aids: bool = False
    """Show the aids on the analysis board."""
    shortcuts: bool = True
    """Take single keys such as `[` anywhere on the page. Speech input needs them off."""
    catch_up: bool = True
    """Review the user's games in the library while the device is idle."""
    warn: bool | None = None
    """New practice games stop at a blunder. A newcomer's first game turns it on."""
    tips: tuple[str, ...] = ()
    """Those that a newcomer has yet to be shown, such as `yavalath.threat`."""
    lineups: tuple[str, ...] = ()
    """The rules, seats and clock last chosen for each game, as `Lineup.text` writes them."""
    logs: tuple[str, ...] = ()
    """How pasted logs were last read."""
    facing: tuple[str, ...] = ()
    """How the board was last turned for copying a game by hand."""

    def stored(self) -> dict[str, object]:
        return asdict(self)

    @staticmethod
    def from_stored(stored: Mapping[str, object]) -> "Settings":
        """Keep every value that this release understands, and default the rest."""
        switches = dict.fromkeys((*SWITCHES, "warn"), (False, True))
        known: dict[str, Any] = {
            name: choice
            for name, choices in {**CHOICES, **switches}.items()
            for choice in choices
            if name in stored and stored[name] == choice
        }
        for name in _LISTS:
            if isinstance(texts := stored.get(name), list | tuple):
                known[name] = tuple(text for text in texts if isinstance(text, str))
        return Settings(**known)
