"""Buttons and fields. Each names the action that it sends."""

from collections.abc import Iterable
from functools import lru_cache

from ishiban.ui.core.actions import Act, Action, Field
from ishiban.ui.core.icons import icon
from ishiban.ui.core.markup import Child, Element, h
from ishiban.ui.core.routes import CLOSE


def sends(act: Act) -> dict[str, str | None]:
    """Return the attributes by which a click on an element sends an act."""
    return {"data_action": act.name, "data_value": act.text or None}


@lru_cache(maxsize=512)
def button(
    label: str,
    act: Act,
    *,
    symbol: str | None = None,
    look: str = "",
    pressed: bool | None = None,
    off: bool = False,
) -> Element:
    """Make a button. `look` is CSS classes parted by dots: `primary`, `quiet`, `danger`, `tool`
    (icon over label) or `bare` (icon alone). One that is `off` keeps its place in the tab order.
    """
    bare = "bare" in look
    return h(
        f"button.button.{look}",
        icon(symbol) if symbol else None,
        None if bare else h("span", label),
        type="button",
        **sends(act),
        aria_label=label if bare else None,
        title=label if bare else None,
        aria_pressed=pressed,
        aria_disabled=off or None,
    )


def select(
    label: Child, action: Action[Field], name: str, options: Iterable[tuple[str, str]], chosen: str
) -> Element:
    """Make a menu of (value, label) options."""
    items = [h("option", text, value=value, selected=value == chosen) for value, text in options]
    return h(
        "label.field", h("span", label), h("select", items, name=name, data_change=action.name)
    )


def choices(
    label: str, action: Action[Field], name: str, options: Iterable[tuple[str, Child]], chosen: str
) -> Element:
    """Make a row of radio buttons."""
    radios = [
        h(
            "label",
            h(
                "input",
                type="radio",
                name=name,
                value=v,
                checked=v == chosen,
                data_change=action.name,
            ),
            h("span", text),
        )
        for v, text in options
    ]
    return h("fieldset.choices", h("legend", label), h("div", radios))


def switch(label: str, action: Action[Field], name: str, on: bool) -> Element:
    """Make a checkbox. Its value is `on` or nothing."""
    box = h("input", type="checkbox", name=name, checked=on, data_change=action.name)
    return h("label.switch", h("span", label), box)


def text_field(
    label: Child, action: Action[Field], name: str, text: str, hint: str = ""
) -> Element:
    """Make a line of text that reports each change as it is typed, so that none can be lost."""
    field = h(
        "input",
        type="text",
        name=name,
        value=text,
        placeholder=hint,
        maxlength=200,
        dir="auto",
        autocomplete="off",
        data_input=action.name,
    )
    return h("label.field", h("span", label), field)


def file_chooser(label: str, several: bool = False) -> Element:
    field = h("input", type="file", multiple=several)
    return h("label.button", icon("upload"), h("span", label), field)


def meter(share: float | None, label: str) -> Element:
    """Make a thin progress bar, which keeps its place while there is nothing to show."""
    value = None if share is None else f"{share:.2f}"
    return h("progress.meter", value=value, aria_label=label, hidden=share is None)


def dialog(title: str, close: str, *content: Child, look: str = "", foot: Child = None) -> Element:
    """Make a modal dialog. `close` labels the button that closes it. The `foot` never scrolls."""
    head = h(
        "div.dialog-head",
        h("h2", title, id="dialog-title"),
        button(close, CLOSE(), symbol="close", look="bare"),
    )
    body = h("div.dialog-body", content, tabindex=0 if look == "reading" else None)
    foot = h("div.dialog-foot", foot) if foot else None
    return h(f"dialog.{look}", head, body, foot, aria_labelledby="dialog-title")
