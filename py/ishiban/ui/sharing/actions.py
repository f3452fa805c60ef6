"""Handing a game to someone else: as a link or a record."""

from dataclasses import replace

from ishiban.records.formats.text.exchange import write_match
from ishiban.ui.common.links import record_file
from ishiban.ui.core.actions import Action, Field
from ishiban.ui.core.effects import Copy, Focus
from ishiban.ui.core.matches import in_hand, renamed
from ishiban.ui.core.routes import SHARE
from ishiban.ui.core.state import State
from ishiban.ui.sharing.api import Sharing

CLOSE_SHARE = Action("close-share", None)
COPY_RECORD = Action("copy-record", None)
SAVE_RECORD = Action("save-record", None)
TITLE = Action("study-title", Field())


@SHARE.anywhere
def _share(state: State, _: None) -> State:
    return state.keeping(Sharing(open=True)).asking(Focus("[data-share-url]"))


@CLOSE_SHARE.anywhere
def _close_share(state: State, _: None) -> State:
    return state.keeping(Sharing()).asking(Focus('[data-action="share"]'))


@COPY_RECORD.anywhere
def _copy_record(state: State, _: None) -> State:
    return state.asking(Copy(write_match(in_hand(state))))


@SAVE_RECORD.anywhere
def _save_record(state: State, _: None) -> State:
    return state.asking(record_file(in_hand(state)))


@TITLE.anywhere
def _title(state: State, field: Field) -> State:
    return replace(
        state, match=renamed(replace(in_hand(state), name=field.value.strip()), state.now)
    )
