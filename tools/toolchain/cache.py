"""Slow build products, kept for each user under a hash of everything that they are made from."""

import contextlib
import hashlib
import os
import shutil
import tempfile
import time
from collections.abc import Callable, Iterable
from pathlib import Path

Input = str | bytes | Path
"""A path stands for its name and content, so that all checkouts share the same products."""

UNUSED_SECONDS = 30 * 24 * 3600


def cache_directory() -> Path:
    base = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA")
    return Path(base or Path.home() / ".cache") / "ishiban" / "products"


def digest(inputs: Iterable[Input]) -> str:
    total = hashlib.sha256()
    for item in inputs:
        if isinstance(item, Path):
            item = item.name.encode() + b"\0" + item.read_bytes()
        total.update(hashlib.sha256(item.encode() if isinstance(item, str) else item).digest())
    return total.hexdigest()[:20]


def cached(name: str, inputs: Iterable[Input], make: Callable[[Path], object]) -> Path:
    """Return the folder that `make` fills, calling it only if these inputs are new.

    The folder appears whole or not at all, so builds may run side by side or be interrupted.
    """
    folder = cache_directory() / f"{name}-{digest(inputs)}"
    if folder.exists():
        os.utime(folder)
        return folder
    folder.parent.mkdir(parents=True, exist_ok=True)
    _drop_unused(folder.parent)
    draft = Path(tempfile.mkdtemp(prefix="draft-", dir=folder.parent))
    try:
        make(draft)
        try:
            draft.rename(folder)
        except OSError:
            if not folder.exists():  # else another build made the same thing first
                raise
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    return folder


def write_if_changed(path: Path, content: bytes) -> None:
    """Replace a file in one step, so that a program that has the old one open is unharmed."""
    if path.exists() and path.read_bytes() == content:
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f"{path.name}.{os.getpid()}.draft")
    draft.write_bytes(content)
    draft.replace(path)


def _drop_unused(directory: Path) -> None:
    for folder in directory.iterdir():
        with contextlib.suppress(FileNotFoundError):
            status = folder.stat()
            if time.time() - max(status.st_mtime, status.st_ctime) > UNUSED_SECONDS:
                shutil.rmtree(folder)
