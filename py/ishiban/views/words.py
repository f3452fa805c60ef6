"""The page's text, from the locale files."""

import json
from functools import cache

from ishiban.app.phrase import Colour, Phrase
from ishiban.assets import STATIC
from ishiban.games.position import COLOUR_NAMES
from ishiban.games.refusal import Refusal


class Words:
    """One language. Call it with a key and the values that the sentence names.

    A key with a twin that ends in `.one` uses the twin when `n` is 1.

    >>> words_for("ja").colour(1)
    '白'
    """

    def __init__(self, language: str) -> None:
        self.language = language
        self.texts: dict[str, str] = {}
        for path in sorted((STATIC / "locales" / language).glob("*.json")):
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
                sentence = self(f"error.{message.reason.name.lower()}", **message.details)
                return self.joined(sentence, self.of(message.because or ""))
            case Colour(colour):
                return self.colour(colour)
        return str(message)

    def joined(self, *sentences: str) -> str:
        return self("text.between_sentences").join(filter(None, sentences))


@cache
def words_for(language: str) -> Words:
    return Words(language)
