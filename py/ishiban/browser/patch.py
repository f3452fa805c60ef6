"""Bringing the DOM from one tree of elements to the next, touching only what differs."""

from itertools import zip_longest
from typing import Any
from weakref import proxy

from ishiban.ui.core.markup import Element, inner_html, to_html

_LIVE = ("value", "checked", "selected")
"""Attributes that a field stops following once the user has touched it."""


class Place:
    """A DOM element, looked up when first needed and then kept: crossing the bridge is the cost.

    Its parent is held weakly. A cycle would keep removed nodes until Python next collects.
    """

    __slots__ = ("__weakref__", "_children", "_index", "_node", "_parent")

    def __init__(self, node: Any, parent: "Place | None" = None, index: int = 0) -> None:
        self._node, self._parent, self._index = node, parent and proxy(parent), index
        self._children: dict[int, Place] = {}

    @property
    def node(self) -> Any:
        if self._node is None and self._parent is not None:
            self._node = self._parent.node.children.item(self._index)
        return self._node

    def child(self, index: int) -> "Place":
        if index not in self._children:
            self._children[index] = Place(None, self, index)
        return self._children[index]

    def rewrite(self, html: str) -> None:
        self.node.innerHTML = html
        self._children = {}

    def replace(self, index: int, html: str) -> None:
        self.child(index).node.outerHTML = html
        del self._children[index]

    def insert(self, index: int, html: str) -> None:
        if index == 0:
            self.node.insertAdjacentHTML("afterbegin", html)
        else:
            self.child(index - 1).node.insertAdjacentHTML("afterend", html)
        self._forget_from(index)

    def remove(self, index: int) -> None:
        self.child(index).node.remove()
        self._forget_from(index)

    def _forget_from(self, index: int) -> None:
        self._children = {at: place for at, place in self._children.items() if at < index}


def patch(place: Place, old: Element | None, new: Element) -> None:
    """Make the children of a DOM element, which show those of `old`, show those of `new`.

    Children are matched by their slot. A change among text rewrites its parent's content.
    """
    if new.tag == "textarea":
        _fill(place.node, "".join(child for child in new.children if isinstance(child, str)))
        return
    if old is None or _text_changes(old, new):
        place.rewrite(inner_html(new))
        return
    index = 0
    for before, after in zip_longest(old.children, new.children):
        if isinstance(after, Element):
            if not isinstance(before, Element):
                place.insert(index, to_html(after))
            elif before is not after:
                _patch_child(place, index, before, after)
            index += 1
        elif isinstance(before, Element):
            place.remove(index)


def _patch_child(parent: Place, index: int, old: Element, new: Element) -> None:
    if old.tag != new.tag or old.key != new.key:
        parent.replace(index, to_html(new))
        return
    if old.attributes != new.attributes:
        _patch_attributes(parent.child(index).node, old, new)
    if old.children != new.children and "data-own-root" not in new.attributes:
        patch(parent.child(index), old, new)


def _patch_attributes(node: Any, old: Element, new: Element) -> None:
    for name in old.attributes.keys() | new.attributes.keys():
        value = new.attributes.get(name)
        if value == old.attributes.get(name):
            continue
        if value is None:
            node.removeAttribute(name)
        else:
            node.setAttribute(name, value)
        if name in _LIVE and new.tag in ("input", "option"):
            if name == "value":
                _fill(node, value or "")
            else:
                setattr(node, name, value is not None)


def _fill(field: Any, text: str) -> None:
    """Text that the user has just typed is left alone, with its caret and its last space."""
    if field.value.strip() != text:
        field.value = text


def _text_changes(old: Element, new: Element) -> bool:
    """Return whether there is text among the children, and it or the elements around it moved."""
    if str not in map(type, old.children + new.children):
        return False
    return any(
        before != after and not (isinstance(before, Element) and isinstance(after, Element))
        for before, after in zip_longest(old.children, new.children)
    )
