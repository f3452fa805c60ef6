"""An earlier release, taken from the git history and built by its own tools."""

import io
import os
import subprocess
import sys
import tarfile
from pathlib import Path

from ishiban.cli.site import Files
from tools.toolchain import ROOT, BuildError
from tools.toolchain.cache import cached

RELEASES = ("e2c2a5e", "1da5fab")
LATEST = RELEASES[-1]


class NoHistory(BuildError):
    """This copy of the project does not have the release's commit."""


def released_checkout(commit: str = LATEST) -> Path:
    """Return a folder with the release's source, and in `dist` what `ishiban build` wrote."""

    def make(folder: Path) -> None:
        with tarfile.open(fileobj=io.BytesIO(_archive(commit))) as archive:
            archive.extraction_filter = getattr(tarfile, "data_filter", None)
            archive.extractall(folder)
        python_in(folder, "-m", "tools.site")
        python_in(folder, "-m", "ishiban", "build", "dist")

    return cached("checkout", [commit], make)


def released_site(commit: str = LATEST) -> Files:
    folder = released_checkout(commit) / "dist"
    paths = (path for path in sorted(folder.rglob("*")) if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def python_in(checkout: Path, *arguments: str) -> str:
    """Return what Python prints, run on a checkout's code."""
    environment = {**os.environ, "PYTHONPATH": str(checkout / "py")}
    command = [sys.executable, *arguments]
    done = subprocess.run(command, cwd=checkout, env=environment, stdout=subprocess.PIPE, text=True)
    if done.returncode:
        raise BuildError(f"Python failed in {checkout}, with status {done.returncode}")
    return done.stdout


def _archive(commit: str) -> bytes:
    try:
        done = subprocess.run(["git", "archive", commit], cwd=ROOT, capture_output=True, check=True)
    except (OSError, subprocess.CalledProcessError):
        raise NoHistory(
            f"release {commit} is not in this copy's git history: "
            "clone the repository whole, or run `git fetch --unshallow`"
        ) from None
    return done.stdout
