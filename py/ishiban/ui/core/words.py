"""The page's text, from the locale files."""

import json
import re
from functools import cache

from ishiban.assets import STATIC
from ishiban.games.position import COLOUR_NAMES
from ishiban.games.refusal import Refusal
from ishiban.ui.core.phrase import Colour, Phrase

FOLDERS = [STATIC / "locales"]
_DIRECTIONAL = "[\u0590-\u08ff\ufb1d-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff\u200f]"
_CONTROLS = dict.fromkeys([*range(0x202A, 0x202F), *range(0x2066, 0x206A)])


def isolated(text: str) -> str:
    """Fence in a user's text, so that right-to-left writing cannot reorder what stands around it.

    >>> isolated("plain"), isolated("\\u202eplain"), isolated("جيد") == "\\u2068جيد\\u2069"
    ('plain', 'plain', True)
    """
    if text.isascii():
        return text
    text = text.translate(_CONTROLS)
    return f"\u2068{text}\u2069" if re.search(_DIRECTIONAL, text) else text


class Words:
    """One language. Call it with a key and the values that the sentence names.

    A key with a twin that ends in `.one` uses the twin when `n` is 1.

    >>> words_for("ja").colour(1)
    '白'
    """

    def __init__(self, language: str) -> None:
        self.language = language
        self.texts: dict[str, str] = {}
        for path in sorted(
            path for folder in FOLDERS for path in folder.glob(f"{language}/*.json")
        ):
            self.texts.update(json.loads(path.read_text("utf-8")))

    def __call__(self, key: str, /, **values: object) -> str:
        if values.get("n") == 1 and f"{key}.one" in self.texts:
            key += ".one"
        return self.texts[key].format(**values)

    def colour(self, colour: int) -> str:
        return self(f"colour.{COLOUR_NAMES[colour]}")

    def of(self, message: Phrase | Refusal | Colour | str | int) -> str:
        """Word a message that was kept as data."""
        match message:
            case Phrase(key, values):
                worded = {name: v if isinstance(v, int) else self.of(v) for name, v in values}
                return self(key, **worded)
            case Refusal():
                details = {
                    k: v if isinstance(v, int) else self.of(v) for k, v in message.details.items()
                }
                sentence = self(f"error.{message.reason.name.lower()}", **details)
                return self.joined(sentence, self.of(message.because or ""))
            case Colour(colour):
                return self.colour(colour)
        return isolated(str(message))

    def joined(self, *sentences: str) -> str:
        return self("text.between_sentences").join(filter(None, sentences))


@cache
def words_for(language: str) -> Words:
    return Words(language)
