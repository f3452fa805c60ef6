"""Something to tell the user, kept as data so that it follows a change of language."""

from dataclasses import dataclass

from ishiban.games.refusal import Refusal


@dataclass(frozen=True, slots=True)
class Colour:
    """A value of a phrase that stands for a colour's name."""

    colour: int


@dataclass(frozen=True, slots=True)
class Phrase:
    key: str
    values: "tuple[tuple[str, str | int | Colour | Phrase | Refusal], ...]" = ()


def phrase(key: str, /, **values: "str | int | Colour | Phrase | Refusal") -> Phrase:
    return Phrase(key, tuple(values.items()))
