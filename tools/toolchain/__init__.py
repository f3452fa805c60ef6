"""What the builds stand on: a cache, Node with Pyodide, and the C compiler."""

import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PACKAGE = ROOT / "py" / "ishiban"


class BuildError(Exception):
    """A step failed. The message is all that the user needs, so no traceback is shown."""


def run(*command: str | Path, cwd: Path = ROOT, stdin: str = "") -> str:
    """Return what a command prints. Its warnings go to standard error as they come."""
    done = subprocess.run(command, cwd=cwd, input=stdin, stdout=subprocess.PIPE, encoding="utf-8")
    if done.returncode:
        name = " ".join(Path(word).name for word in command[:4])
        raise BuildError(f"{done.stdout}{name} failed with status {done.returncode}")
    return done.stdout
