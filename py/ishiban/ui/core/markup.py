"""HTML and SVG as immutable trees. Text is escaped on the way out, so it can only be text."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from html import escape
from typing import TypeAlias

_VOID = frozenset({"br", "hr", "img", "input"})


@dataclass(slots=True, eq=False)
class Element:
    """The page skips an element that is the very one it drew last, so cache what is large.

    Never change one. It is not frozen only because that would double the cost of making it.
    """

    tag: str
    attributes: dict[str, str]
    children: "tuple[Element | str | None, ...]"
    """None keeps the place of an absent child, so that its siblings keep their DOM nodes."""
    key: object = None
    """An element whose key changes is made anew, which restarts its animations."""


Child: TypeAlias = "Element | str | Iterable[Child] | None"
Value: TypeAlias = str | int | float | bool | None


def h(selector: str, *children: Child, key: object = None, **attributes: Value) -> Element:
    """Make an element. Underscores in attribute names become hyphens; None and False are left out.

    >>> to_html(h("p.note", "a < b", None, aria_hidden=True, hidden=True, title=None))
    '<p class="note" aria-hidden="true" hidden="">a &lt; b</p>'
    """
    tag, classes = _parts(selector)
    written = {"class": classes} if classes else {}
    for name, value in attributes.items():
        if value is True or value is False:
            value = str(value).lower() if name.startswith("aria_") else "" if value else None
        if value is not None:
            written[_hyphenated(name)] = str(value)
    flat: list[Element | str | None] = []
    if children:
        _flatten(children, flat)
    return Element(tag, written, tuple(flat), key)


@cache
def _parts(selector: str) -> tuple[str, str]:
    tag, _, classes = selector.partition(".")
    return tag, classes.replace(".", " ").strip()


@cache
def _hyphenated(name: str) -> str:
    return name.rstrip("_").replace("_", "-")


def _flatten(children: Iterable[Child], flat: list[Element | str | None]) -> None:
    for child in children:
        if child is None or isinstance(child, (Element, str)):
            flat.append(child)
        else:
            _flatten(child, flat)


def to_html(node: Element | str | None) -> str:
    if not isinstance(node, Element):
        return escape(node or "", quote=False)
    attributes = "".join([f' {name}="{_quoted(text)}"' for name, text in node.attributes.items()])
    if node.tag in _VOID:
        return f"<{node.tag}{attributes}>"
    return f"<{node.tag}{attributes}>{inner_html(node)}</{node.tag}>"


def _quoted(text: str) -> str:
    return text.replace("&", "&amp;").replace('"', "&quot;").replace("<", "&lt;")


def inner_html(element: Element) -> str:
    return "".join(map(to_html, element.children))
