"""Python source to the bytecode of Pyodide's Python, so that no browser has to compile it."""

import zipfile
from collections.abc import Iterable
from pathlib import Path

from ishiban.cli.site import Files
from tools.toolchain.archives import unzipped, zipped
from tools.toolchain.cache import cached
from tools.toolchain.node import MANIFESTS, run_in_pyodide

# The header marks the bytecode as never to be checked against a source file.
_COMPILE = """
import importlib.util, marshal, zipfile
for module in {imports}:
    importlib.import_module(module)
header = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)
with zipfile.ZipFile("/job/in.zip") as sources, zipfile.ZipFile("/job/out.zip", "w") as compiled:
    for name in sources.namelist():
        code = compile(sources.read(name), name, "exec", dont_inherit=True, optimize={optimize})
        compiled.writestr(name + "c", header + marshal.dumps(code))
"""


def precompiled(
    files: Files,
    keep_docstrings: bool = True,
    stdlib: Path | None = None,
    imports: Iterable[str] = (),
) -> Files:
    """Replace each .py by its .pyc. Fail unless `stdlib` can supply every one of `imports`."""
    sources = {name: text for name, text in files.items() if name.endswith(".py")}
    archive = zipped(sources, zipfile.ZIP_STORED)
    code = _COMPILE.format(imports=sorted(imports), optimize=0 if keep_docstrings else 2)

    def make(folder: Path) -> None:
        (folder / "in.zip").write_bytes(archive)
        run_in_pyodide(code, {"/job": folder}, stdlib)
        (folder / "in.zip").unlink()

    folder = cached("bytecode", [archive, code, stdlib or "", *MANIFESTS], make)
    others = {name: content for name, content in files.items() if name not in sources}
    return {**others, **unzipped(folder / "out.zip")}
