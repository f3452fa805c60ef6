"""The view of each kind of screen and dialog. A feature enters its own."""

from collections.abc import Callable
from typing import Any, TypeVar

from ishiban.ui.core.markup import Element
from ishiban.ui.core.state import State
from ishiban.ui.core.words import Words

_S = TypeVar("_S")
VIEWS: dict[type, Callable[[State, Any, Words], Element]] = {}


def view_of(kind: type[_S]) -> Callable[[Callable[[State, _S, Words], Element]], None]:
    return lambda view: VIEWS.update({kind: view})
