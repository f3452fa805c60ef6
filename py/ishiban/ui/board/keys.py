"""The board's keys, and the commands that they stand for."""

DIRECTIONS = {
    "left": (-1, 0),
    "right": (1, 0),
    "up": (0, -1),
    "down": (0, 1),
    "up-left": (-1, -1),
    "up-right": (1, -1),
    "down-left": (-1, 1),
    "down-right": (1, 1),
}

_BY_MEANING = {
    "arrowleft": "left",
    "arrowright": "right",
    "arrowup": "up",
    "arrowdown": "down",
    "home": "row-start",
    "end": "row-end",
    "pageup": "page-up",
    "pagedown": "page-down",
    "enter": "choose",
    " ": "choose",
    "escape": "cancel",
    "l": "last",
    "m": "moves",
    "t": "threats",
    "r": "row",
    "n": "next",
    "+": "zoom-in",
    "=": "zoom-in",
    "-": "zoom-out",
    "0": "fit",
}

_BY_PLACE = {
    "KeyQ": "up-left",
    "KeyW": "up",
    "KeyE": "up-right",
    "KeyA": "left",
    "KeyD": "right",
    "KeyZ": "down-left",
    "KeyX": "down",
    "KeyC": "down-right",
}


def command_for(key: str, code: str, shift: bool) -> str | None:
    """Name a key's command. The ring of keys around S goes by place, whatever the layout.

    >>> command_for("a", "KeyQ", False), command_for("N", "KeyN", True)
    ('up-left', 'previous')
    """
    name = _BY_MEANING.get(key.lower())
    if name is None and key.isalpha():
        return _BY_PLACE.get(code)
    return "previous" if name == "next" and shift else name
