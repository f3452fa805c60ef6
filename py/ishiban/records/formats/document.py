"""Versioned JSON, with every field checked before it is believed."""

import json
import re
from collections.abc import Callable
from enum import Enum
from typing import Any, TypeVar

from ishiban.games.refusal import Reason, Refusal
from ishiban.records.model.reasons import BadSave

Json = dict[str, Any]
_T = TypeVar("_T")
_E = TypeVar("_E", bound=Enum)
_DEEPEST = 20

# Chat apps put a Markdown fence, such as ```json, around a document.
_LEAD = re.compile(r"\ufeff?\s*+(?:`++[a-z]*+\s*+)?")
_OBJECT = re.compile(_LEAD.pattern + r'\{\s*+"')


def write_document(form: str, version: int, fields: Json, indent: int | None = None) -> str:
    document = {"format": form, "version": version, **fields}
    return json.dumps(document, separators=(",", ":"), indent=indent)


def announces(text: str, form: str) -> bool:
    """Say whether a text claims to be a document of this format, whole or not."""
    return bool(_OBJECT.match(text) and re.search(rf'"format"\s*+:\s*+"{form}"', text))


def read_document(
    text: str, form: str, version: int, read: Callable[[Json], _T], damaged: Reason, newer: Reason
) -> _T:
    """Return what `read` makes of a document, or raise Refusal for one of the two reasons."""
    try:
        document = _parsed(text)
        require(document.get("format") == form, "format")
        if field(document, "version", int) <= version:
            require(document["version"] > 0, "version")
            return read(document)
    except Refusal as why:
        raise Refusal(damaged, because=why) from None
    raise Refusal(newer)


def _parsed(text: str) -> Json:
    try:
        document = json.loads(_LEAD.sub("", text, count=1).rstrip().rstrip("`"))
    except (ValueError, RecursionError):
        raise Refusal(BadSave.NOT_JSON) from None
    if not isinstance(document, dict):
        raise Refusal(BadSave.NOT_JSON)
    return document


def require(holds: bool, name: str) -> None:
    if not holds:
        raise Refusal(BadSave.BAD_FIELD, field=name)


def field(document: Json, name: str, kind: type[_T], default: _T | None = None) -> _T:
    """Return a field of exactly this type. Only one with a default may be left out."""
    value = document.get(name, default)
    if type(value) is not kind:
        raise Refusal(BadSave.BAD_FIELD, field=name)
    return value


def items(document: Json, name: str, kind: type[_T]) -> list[_T]:
    values = field(document, name, list, [])
    require(all(type(value) is kind for value in values), name)
    return values


def pairs(document: Json, name: str, first: type[_T]) -> list[tuple[_T, str]]:
    values = items(document, name, list)
    require(all([type(part) for part in value] == [first, str] for value in values), name)
    return [(value[0], value[1]) for value in values]


def shallow(document: Json, name: str) -> Json:
    """Return an object, unless it nests so deeply that handling it could overflow the stack."""
    whole: Json = field(document, name, dict, {})
    level: list[Any] = [whole] if whole else []
    for _ in range(_DEEPEST):
        if not level:
            break
        inner = (each.values() if isinstance(each, dict) else each for each in level)
        level = [value for values in inner for value in values if isinstance(value, dict | list)]
    require(not level, name)
    return whole


def member(kind: type[_E], value: object, name: str) -> _E:
    try:
        return kind(value)
    except ValueError:
        raise Refusal(BadSave.BAD_FIELD, field=name) from None


def number(value: object, name: str, least: float, most: float) -> float:
    """Return a number that lies strictly between the bounds."""
    if isinstance(value, bool) or not isinstance(value, int | float) or not least < value < most:
        raise Refusal(BadSave.BAD_FIELD, field=name)
    return value
