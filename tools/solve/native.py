"""The search runs only compiled. Call `build` before importing any part of it."""

from pathlib import Path

from tools.toolchain.compiler import build_native


def build() -> None:
    for declarations in sorted(Path(__file__).parent.glob("*.pxd")):
        build_native(declarations.with_suffix(".py"), tuned=True)
