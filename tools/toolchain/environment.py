"""The checkout's own virtual environment. This runs before anything is installed."""

import os
import subprocess
import sys
import tomllib
from pathlib import Path
from typing import NoReturn

from tools.toolchain import ROOT
from tools.toolchain.cache import digest
from tools.toolchain.needs import require

_VENV = ROOT / ".venv"
_PYTHON = _VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
_PROJECT = ROOT / "pyproject.toml"


def prepare(for_development: bool) -> None:
    """Install what is missing, and bring the kernels and the site up to date."""
    require(venv=not _stamp("created").exists())
    settings = tomllib.loads(_PROJECT.read_text("utf-8"))
    if not _stamp("created").exists():
        _step(sys.executable, "venv", "--clear", str(_VENV))
        _stamp("created").touch()
    _install("build tools", *settings["build-system"]["requires"])
    _install("relay for --lan", *settings["project"]["optional-dependencies"]["lan"])
    if for_development:
        _install("test tools", *settings["project"]["optional-dependencies"]["dev"])
    print("Building. The first time takes a few minutes.", file=sys.stderr)
    _step(_PYTHON, "tools", "site")
    _install("ishiban command", "--no-build-isolation", "--editable", str(ROOT))


def become(*arguments: str) -> NoReturn:
    """Go on as `python -m` in the environment, so that signals reach that program."""
    command = [str(_PYTHON), "-m", *arguments]
    if sys.platform == "win32":  # where exec would return to the prompt at once
        sys.exit(subprocess.call(command))
    os.execv(_PYTHON, command)


def try_step(*arguments: str) -> None:
    """Run a module in the environment, and go on whether or not it succeeds."""
    subprocess.run([_PYTHON, "-m", *arguments], cwd=ROOT)


def _install(what: str, *arguments: str) -> None:
    stamp = _stamp(f"installed-{digest([_PROJECT, *arguments])}")
    if not stamp.exists():
        print(f"Installing the {what} into {_VENV}", file=sys.stderr)
        _step(_PYTHON, "pip", "install", "--quiet", "--disable-pip-version-check", *arguments)
        stamp.touch()


def _stamp(name: str) -> Path:
    return _VENV / f".{name}"


def _step(python: str | Path, *arguments: str) -> None:
    done = subprocess.run([python, "-m", *arguments], cwd=ROOT, stdout=subprocess.PIPE)
    if done.returncode:
        sys.stderr.buffer.write(done.stdout)
        sys.exit(f"`python -m {' '.join(arguments)}` failed")
