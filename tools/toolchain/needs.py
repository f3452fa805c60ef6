"""What a build needs of the machine. All of it is checked before any slow step begins."""

import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path

_OLDEST_NODE = 20, 19
_GET_NODE = "install it from https://nodejs.org"


def require(venv: bool = False) -> None:
    """Exit with a list of all that is missing, and how to get each."""
    if missing := list(_missing(venv)):
        sys.exit("\n- ".join(["Ishiban cannot be built here yet. It needs:", *missing]))


def _missing(venv: bool) -> Iterator[str]:
    debian = "on Debian or Ubuntu, `apt install python{}.{}".format(*sys.version_info)
    if venv and not (find_spec("venv") and find_spec("ensurepip")):
        yield f"Python's venv module: {debian}-venv`"
    if not Path(sysconfig.get_path("include"), "Python.h").exists():
        yield f"Python's headers: {debian}-dev`"
    if (node := _node_version()) < _OLDEST_NODE:
        found = ", not {}.{}".format(*node) if node else ""
        yield "Node.js {}.{} or later".format(*_OLDEST_NODE) + f"{found}: {_GET_NODE}"
    elif not shutil.which("npm"):
        yield f"npm, which comes with Node.js: {_GET_NODE}"


def _node_version() -> tuple[int, ...]:
    node = shutil.which("node")
    said = subprocess.run([node, "--version"], capture_output=True).stdout if node else b""
    found = re.match(rb"v(\d+)\.(\d+)", said)
    return tuple(map(int, found.groups())) if found else ()
