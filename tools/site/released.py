"""The site of an earlier release, built from the git history by that release's own tools."""

import io
import os
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

from ishiban.cli.site import Files
from tools.toolchain import ROOT, BuildError
from tools.toolchain.cache import cached

FIRST_RELEASE = "e2c2a5e"


class NoHistory(BuildError):
    """This copy of the project does not have the release's commit."""


def released_site(commit: str = FIRST_RELEASE) -> Files:
    """Return the files that `ishiban build` wrote, less the single file."""
    folder = cached("release", [commit], lambda folder: _build(commit, folder))
    paths = (path for path in sorted(folder.rglob("*")) if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def _build(commit: str, folder: Path) -> None:
    with tempfile.TemporaryDirectory() as checkout:
        with tarfile.open(fileobj=io.BytesIO(_archive(commit))) as archive:
            archive.extraction_filter = getattr(tarfile, "data_filter", None)
            archive.extractall(checkout)
        environment = {**os.environ, "PYTHONPATH": str(Path(checkout) / "py")}
        for step in (["tools.site"], ["ishiban", "build", str(folder)]):
            command = [sys.executable, "-m", *step]
            done = subprocess.run(command, cwd=checkout, env=environment, stdout=subprocess.PIPE)
            if done.returncode:
                raise BuildError(f"release {commit} could not be built: {step[0]} failed")
    (folder / "ishiban.html").unlink()


def _archive(commit: str) -> bytes:
    try:
        done = subprocess.run(["git", "archive", commit], cwd=ROOT, capture_output=True, check=True)
    except (OSError, subprocess.CalledProcessError):
        raise NoHistory(
            f"release {commit} is not in this copy's git history: "
            "clone the repository whole, or run `git fetch --unshallow`"
        ) from None
    return done.stdout
