"""Versioned JSON. A dataclass says what a document holds, and every field is checked against it.

The libraries that do this would slow the page's start, or accept a value of the wrong type.
"""

import json
import re
from collections.abc import Callable
from dataclasses import MISSING, fields, is_dataclass
from enum import Enum
from functools import cache
from types import NoneType
from typing import Any, TypeVar, get_args, get_origin

from ishiban.games.refusal import Reason, Refusal
from ishiban.records.model.limits import FAR_FUTURE
from ishiban.records.model.reasons import BadSave

Json = dict[str, Any]
_T = TypeVar("_T")
_DEEPEST = 20
"""Free JSON that nests more deeply could overflow the stack of whatever handles it."""

# Chat apps put a Markdown fence, such as ```json, around a document.
_LEAD = re.compile(r"\ufeff?\s*+(?:`++[a-z]*+\s*+)?")
_OBJECT = re.compile(_LEAD.pattern + r'\{\s*+"')


def write_json(head: Json, body: object, indent: int | None = None) -> str:
    """Write a dataclass after some leading fields. A field that has its default is left out."""
    return json.dumps(head | _plain(body), separators=(",", ":"), indent=indent, default=_plain)


def _plain(value: Any) -> Any:
    if isinstance(value, Enum):
        return value.value
    given = ((name, getattr(value, name), usual) for name, usual in _defaults(value.__class__))
    return {name: each for name, each, usual in given if each != usual}


@cache
def _defaults(kind: Any) -> list[tuple[str, object]]:
    made = ((it, it.default_factory) for it in fields(kind))
    return [(it.name, it.default if make is MISSING else make()) for it, make in made]


def announces(text: str, form: str) -> bool:
    """Say whether a text claims to be a document of this format, whole or not."""
    return bool(_OBJECT.match(text) and re.search(rf'"format"\s*+:\s*+"{form}"', text))


def read_document(
    text: str, form: str, version: int, read: Callable[[Json], _T], damaged: Reason, newer: Reason
) -> _T:
    """Return what `read` makes of a document, or raise Refusal for one of the two reasons."""
    try:
        document = parsed(text)
        require(document.get("format") == form, "format")
        require(type(document.get("version")) is int and document["version"] > 0, "version")
        if document["version"] <= version:
            return read(document)
    except Refusal as why:
        raise Refusal(damaged, because=why) from None
    raise Refusal(newer)


def parsed(text: str) -> Json:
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


def read_as(kind: type[_T], document: Json) -> _T:
    """Make a dataclass of a JSON object, or raise Refusal. Unknown fields are passed over.

    >>> from ishiban.records.model.players import Player
    >>> read_as(Player, {"kind": "remote", "name": 7})
    Traceback (most recent call last):
    ishiban.games.refusal.Refusal: its "name" is missing or wrong
    """
    readers, needed = _layout(kind)  # type: ignore[arg-type]
    values = {}
    for name, value in document.items():
        if name in readers:
            try:
                values[name] = readers[name](value)
            except Refusal:
                raise
            except ValueError:
                raise Refusal(BadSave.BAD_FIELD, field=name) from None
    if missing := needed - values.keys():
        raise Refusal(BadSave.BAD_FIELD, field=min(missing))
    return kind(**values)


@cache
def _layout(kind: Any) -> tuple[dict[str, Callable[[Any], Any]], set[str]]:
    needed = {name for name, usual in _defaults(kind) if usual is MISSING}
    return {it.name: _reader(it.type) for it in fields(kind)}, needed


def _reader(kind: Any) -> Callable[[Any], Any]:
    """Return a function that makes this type of a JSON value, or raises ValueError."""
    origin, parts = get_origin(kind), get_args(kind)
    if NoneType in parts:
        given = _reader(parts[0])
        return lambda value: None if value is None else given(value)
    if origin is tuple and parts[-1] is ...:
        item = _reader(parts[0])
        return lambda value: tuple(map(item, _exactly(list, value)))
    if origin is tuple:
        items = [_reader(part) for part in parts]
        return lambda value: tuple(
            read(each) for read, each in zip(items, _exactly(list, value), strict=True)
        )
    if origin is dict:
        return lambda value: _shallow(_exactly(dict, value), _DEEPEST)
    if isinstance(kind, type) and is_dataclass(kind):
        return lambda value: read_as(kind, _exactly(dict, value))
    if kind in (int, float):
        return lambda value: _number((int, kind), value)
    return kind if issubclass(kind, Enum) else lambda value: _exactly(kind, value)


def _exactly(kind: type, value: Any) -> Any:
    if type(value) is not kind:
        raise ValueError
    return value


def _number(kinds: tuple[type, ...], value: Any) -> Any:
    if type(value) not in kinds or not -FAR_FUTURE < value < FAR_FUTURE:
        raise ValueError
    return value


def _shallow(value: Any, depth: int) -> Any:
    if not depth:
        raise ValueError
    for inner in value.values() if isinstance(value, dict) else value:
        if isinstance(inner, dict | list):
            _shallow(inner, depth - 1)
    return value
