"""Line icons on a 24-unit grid."""

from ishiban.ui.core.markup import Element, h

_PATHS = {
    "analyse": "M6 4v16M6 8c0 5 10 1 10 7v1M4 4h4M4 20h4M16 16a2 2 0 1 0 .01 0",
    "back": "M15 5l-7 7 7 7",
    "check": "M4 13l5 5L20 7",
    "close": "M6 6l12 12M18 6L6 18",
    "copy": "M9 9h11v11H9zM15 5V4H4v11h1",
    "download": "M12 4v11M7 11l5 5 5-5M5 20h14",
    "edit": "M4 20l1-5L16 4l4 4L9 19zM13 7l4 4",
    "embed": "M8 7l-5 5 5 5M16 7l5 5-5 5M13.5 5l-3 14",
    "eye": "M2 12c5-9 15-9 20 0-5 9-15 9-20 0zM12 9a3 3 0 1 0 .01 0",
    "first": "M18 5l-7 7 7 7M6 5v14",
    "flag": "M6 21V4h12l-3 4 3 5H6",
    "forward": "M9 5l7 7-7 7",
    "hint": "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8zM10 21h4",
    "last": "M6 5l7 7-7 7M18 5v14",
    "learn": "M2 9l10-5 10 5-10 5zM6 11v6c3 3 9 3 12 0v-6",
    "library": "M4 4h4v16H4zM8 7h4v13H8zM14 7l4-1 3 13-4 1z",
    "mark": "M7 13a4 4 0 1 0 .01 0M11 13l9-9M13 4h7v7",
    "menu": "M4 7h16M4 12h16M4 17h16",
    "mirror": "M12 3v18M8 7L3 17h5zM16 7l5 10h-5z",
    "mute": "M4 9h4l5-4v14l-5-4H4zM17 9.5l5 5M22 9.5l-5 5",
    "pause": "M8 5v14M16 5v14",
    "picture": "M4 5h16v14H4zM4 16l5-5 4 4 3-2 4 3M15.5 9h.01",
    "play": "M7 4l13 8-13 8z",
    "plus": "M12 5v14M5 12h14",
    "puzzle": "M12 3a9 9 0 1 0 .01 0M12 7.5a4.5 4.5 0 1 0 .01 0M12 12h.01",
    "redo": "M15 5l5 5-5 5M20 10H9a5 5 0 0 0 0 10h3",
    "rematch": "M19 4v5h-5M19 9a8 8 0 1 0 1 5",
    "review": "M4 4v16h16M7 14l4-5 3 3 5-6",
    "rules": "M12 6c-2-2-6-2-9-1v14c3-1 7-1 9 1 2-2 6-2 9-1V5c-3-1-7-1-9 1zv14",
    "settings": "M4 7h9M17 7h3M15 5a2 2 0 1 0 .01 0M4 17h3M11 17h9M9 15a2 2 0 1 0 .01 0",
    "share": "M12 15V3M8 7l4-4 4 4M8 11H5v10h14V11h-3",
    "sound": "M4 9h4l5-4v14l-5-4H4zM16.5 9a4 4 0 0 1 0 6M19 6a8 8 0 0 1 0 12",
    "star": "M12 3l2.6 6 6.4.6-4.8 4.3 1.4 6.4L12 17l-5.6 3.3 1.4-6.4L3 9.6 9.4 9z",
    "trash": "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5M14 11v5",
    "undo": "M9 5l-5 5 5 5M4 10h11a5 5 0 0 1 0 10h-3",
    "up": "M12 20V5M6 11l6-6 6 6",
    "upload": "M12 16V5M7 9l5-5 5 5M5 20h14",
}


def icon(name: str) -> Element:
    return h("svg.icon", h("path", d=_PATHS[name]), viewBox="0 0 24 24", aria_hidden=True)
