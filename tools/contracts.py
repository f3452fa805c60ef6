"""A contract for import-linter, whose own see modules but not the names taken from them."""

import ast
from pathlib import Path
from typing import Any

from importlinter import Contract, ContractCheck, output

from tools.toolchain import ROOT


class PrivateNames(Contract):
    def check(self, graph: Any, verbose: bool, **_: Any) -> ContractCheck:
        paths = (path for folder in ("py", "tools") for path in (ROOT / folder).rglob("*.py"))
        found = [f"{path}: {name}" for path in paths for name in _private_imports(path)]
        return ContractCheck(kept=not found, metadata={"found": found})

    def render_broken_contract(self, check: ContractCheck) -> None:
        output.print_error("\n".join(check.metadata["found"]))


def _private_imports(path: Path) -> list[str]:
    return [
        name
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.ImportFrom) and str(node.module).startswith(("ishiban", "tools"))
        for name in (f"{node.module}.{alias.name}" for alias in node.names)
        if "._" in name.replace(".__", ".")
    ]
