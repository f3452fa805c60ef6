"""The way from a frame into the app, below any screen that is shown in one."""

from collections.abc import Callable

from ishiban.ui.core.actions import Slot
from ishiban.ui.core.markup import Element
from ishiban.ui.core.state import State
from ishiban.ui.core.words import Words

EMBED_FOOTER = Slot[Callable[[State, Words], Element | None]]("embed")
