"""Python source to the bytecode of Pyodide's Python, so that no browser has to compile it."""

import ast
import sys
import zipfile
from collections.abc import Iterator
from pathlib import Path

from ishiban.cli.site import Files
from tools.toolchain.archives import unzipped, zipped
from tools.toolchain.cache import cached
from tools.toolchain.node import RUNNER, pin, run_in_pyodide

_STEPS = Path(__file__).with_name("inside_pyodide.py")
_IMPORTABLE_WITHOUT_A_PAGE = ("ishiban/app/", "ishiban/views/", "ishiban/ui/", "ishiban/store/")


def compiled_library(files: Files) -> Files:
    """Replace each .py by its .pyc, without docstrings."""
    return _compiled(files, "compile_sources(optimize=2)")


def compiled_app(files: Files, stdlib: Path) -> Files:
    """Replace each .py by its .pyc. Fail if the code imports what `stdlib` lacks."""
    modules = [
        name.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
        for name in files
        if name.startswith(_IMPORTABLE_WITHOUT_A_PAGE) and name.endswith(".py")
    ]
    steps = (
        f"import_all({sorted(set(_standard_imports(files)))})",
        "compile_sources(optimize=0)",
        f"compile_dataclass_methods({modules})",
    )
    return _compiled(files, "\n".join(steps), stdlib)


def _compiled(files: Files, steps: str, stdlib: Path | None = None) -> Files:
    sources = {name: text for name, text in files.items() if name.endswith(".py")}
    archive = zipped(sources, zipfile.ZIP_STORED)
    code = f"{_STEPS.read_text('utf-8')}\n{steps}"

    def make(folder: Path) -> None:
        (folder / "in.zip").write_bytes(archive)
        run_in_pyodide(code, {"/job": folder}, stdlib)
        (folder / "in.zip").unlink()

    folder = cached("bytecode", [archive, code, RUNNER, stdlib or "", pin("pyodide")], make)
    others = {name: content for name, content in files.items() if name not in sources}
    return {**others, **unzipped(folder / "out.zip")}


def _standard_imports(files: Files) -> Iterator[str]:
    for name, source in files.items():
        for node in ast.walk(ast.parse(source, name)) if name.endswith(".py") else ():
            modules = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
            if isinstance(node, ast.ImportFrom) and node.module and not node.level:
                modules = [node.module]
            yield from (m for m in modules if m.partition(".")[0] in sys.stdlib_module_names)
