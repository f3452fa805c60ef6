"""Bringing the DOM from one tree of elements to the next, touching only what differs."""

from itertools import zip_longest
from typing import Any

from ishiban.views.markup import Element, inner_html, to_html

_LIVE = ("value", "checked", "selected")
"""Attributes that a field stops following once the user has touched it."""


class _Place:
    """A DOM element that is looked up only if it is needed: crossing the bridge is the cost."""

    __slots__ = ("_index", "_node", "_parent")

    def __init__(self, parent: "_Place | None", index: int, node: Any = None) -> None:
        self._parent, self._index, self._node = parent, index, node

    @property
    def node(self) -> Any:
        if self._node is None and self._parent is not None:
            self._node = self._parent.node.children.item(self._index)
        return self._node


def patch(root: Any, old: Element | None, new: Element) -> None:
    """Make the children of a DOM element, which show those of `old`, show those of `new`."""
    if old is None:
        root.innerHTML = inner_html(new)
    else:
        _patch_children(_Place(None, 0, root), old, new)


def _patch(place: _Place, old: Element, new: Element) -> None:
    if old.tag != new.tag or old.key != new.key:
        place.node.outerHTML = to_html(new)
        return
    if old.attributes != new.attributes:
        _patch_attributes(place.node, old, new)
    if old.children != new.children:
        _patch_children(place, old, new)
        if new.tag == "textarea":
            place.node.value = place.node.textContent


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
            setattr(node, name, (value or "") if name == "value" else value is not None)


def _patch_children(place: _Place, old: Element, new: Element) -> None:
    """Children are matched by their slot. A change among text rewrites its parent's content."""
    slots = list(zip_longest(old.children, new.children))
    if _needs_rewriting(slots):
        place.node.innerHTML = inner_html(new)
        return
    index = 0
    for before, after in slots:
        if isinstance(after, Element):
            if before is None:
                _insert(place, index, after)
            elif before is not after and isinstance(before, Element):
                _patch(_Place(place, index), before, after)
            index += 1
        elif isinstance(before, Element):
            _Place(place, index).node.remove()


def _needs_rewriting(slots: list[tuple[Element | str | None, Element | str | None]]) -> bool:
    if not any(type(before) is str or type(after) is str for before, after in slots):
        return False
    return any(
        before != after and not (isinstance(before, Element) and isinstance(after, Element))
        for before, after in slots
    )


def _insert(place: _Place, index: int, element: Element) -> None:
    if index == 0:
        place.node.insertAdjacentHTML("afterbegin", to_html(element))
    else:
        _Place(place, index - 1).node.insertAdjacentHTML("afterend", to_html(element))
