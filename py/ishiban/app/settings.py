"""The player's preferences."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields

LANGUAGES = ("en", "ja")
CHOICES = {
    "language": (None, *LANGUAGES),
    "theme": (None, "light", "dark"),
    "confirm": (None, "always", "never"),
}
"""The values of each setting that is not a switch. None leaves it to the device."""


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
    sound: bool = False
    aids: bool = False
    """Show the aids during a game."""
    study_aids: bool = True
    """Show the aids on the analysis board."""

    def stored(self) -> dict[str, object]:
        return asdict(self)

    @staticmethod
    def from_stored(stored: Mapping[str, object]) -> "Settings":
        """Keep every value that this release understands, and default the rest."""
        known = {
            field.name: choice
            for field in fields(Settings)
            for choice in CHOICES.get(field.name, (False, True))
            if field.name in stored and stored[field.name] == choice
        }
        return Settings(**known)  # type: ignore[arg-type]
