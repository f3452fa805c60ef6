"""The Python packages that the page imports. They travel with the code that comes later."""

import sys
from pathlib import Path

from ishiban.cli.site import Files
from tools.toolchain import run
from tools.toolchain.archives import unzipped
from tools.toolchain.cache import cached

CHARSETS = (
    "charset-normalizer==3.5.3 "
    "--hash=sha256:96e268b0cbda016ac519513294fcd17032264085b600abaac58b93049477e132"
)
PINS = (
    CHARSETS,
    "fsrs==6.3.4 --hash=sha256:53c9f3fa971cbb7cc8e16e920b7cb83720e82e9139d0b622a3954cd2444e36b1",
    "openskill==6.2.0 "
    "--hash=sha256:7c9cf8447181a5402793afe9230058ae1091ceb7fc0364b9ab3eb51e9eac1ac9",
)
"""pyproject.toml names the same versions."""
# The first needs PyTorch, and the others are a command.
_UNUSED = ("fsrs/optimizer.py", "charset_normalizer/cli/", "charset_normalizer/__main__.py")


def wheel_of(pin: str) -> Path:
    """Return a pinned package's wheel of pure Python."""

    def download(folder: Path) -> None:
        (folder / "pin.txt").write_text(pin, "utf-8")
        options = ["--no-deps", "--only-binary", ":all:", "--python-version", "3.14", "--quiet"]
        options += ["--platform", "any"]
        run(sys.executable, "-m", "pip", "download", *options, "-r", "pin.txt", cwd=folder)

    (wheel,) = cached(pin.partition("=")[0], [pin], download).glob("*.whl")
    return wheel


def wheel_files(pin: str) -> Files:
    return unzipped(wheel_of(pin))


def package_sources() -> Files:
    """`fsrs` takes only `Self` from `typing_extensions`, and Pyodide's `typing` has that."""
    return {
        name: source.replace(b"from typing_extensions import", b"from typing import")
        for pin in PINS
        for name, source in wheel_files(pin).items()
        if name.endswith(".py") and not name.startswith(_UNUSED)
    }
