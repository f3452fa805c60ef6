"""Python source to packs of Pyodide's bytecode, so that no browser has to compile it."""

import json
import time
import zipfile
from pathlib import Path

from ishiban.cli.site import Files
from tools.toolchain import ROOT
from tools.toolchain.archives import zipped
from tools.toolchain.cache import Input, cached
from tools.toolchain.node import RUNNER, pin, run_in_pyodide

_STEPS = Path(__file__).with_name("inside_pyodide.py")
RECIPE = (Path(__file__), _STEPS, RUNNER, ROOT / "py" / "code_packs.py")

_OPEN_FIRST_PACK = b"""import code_packs
code_packs.add(__spec__.loader.get_data("start.pack"))"""
_LIST_FIRST_IMPORTS = """
import base64, html, json, pyodide.code, pyodide.ffi.wrappers, pyodide.webloop
import encodings.ascii, encodings.cp437, encodings.latin_1, encodings.utf_16_le
print(json.dumps(sorted(sys.modules)))"""
_OPEN_LIBRARY = 'import code_packs; code_packs.add(open("/library/library.pack", "rb").read())'

_AT_START = (
    *("ishiban.browser.page", "ishiban.browser.core", "ishiban.browser.later"),
    *(f"ishiban.ui.{name}" for name in ("home", "lineup", "importing.links", "play", "games")),
)
"""What the first move needs, by the beginnings of the modules' names."""
_IN_WORKER = ("ishiban.games.", "ishiban.engine.", "ishiban.browser.engine_worker.")
_KERNELS = "ishiban.engine.kernels"


def pack_library(sources: Files, folder: Path) -> None:
    """Write `python_stdlib.zip` and `library.pack` into a folder."""
    at_start = json.loads(run_in_pyodide(_LIST_FIRST_IMPORTS, {}))
    at_start += [
        name.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
        for name in sorted(sources)
        if name.startswith("pyscript/")
    ]
    own = {"code_packs.py": RECIPE[-1].read_bytes(), "sitecustomize.py": _OPEN_FIRST_PACK}
    _run(f"pack_library({at_start})", {**sources, **own}, folder)


def compiled_app(sources: Files, stdlib: Path) -> Files:
    """Return the app's packs. Fail if the code imports what the library lacks."""
    step = f"pack_app({_AT_START}, {_IN_WORKER}, {_KERNELS!r})"
    inputs: list[Input] = [*RECIPE, stdlib.parent.name]
    inputs += (part for name in sorted(sources) for part in (name, sources[name]))
    folder = cached("packs", inputs, lambda folder: _run(step, sources, folder, stdlib))
    return {path.name: path.read_bytes() for path in sorted(folder.iterdir())}


def _run(step: str, sources: Files, folder: Path, stdlib: Path | None = None) -> None:
    # Each module is compiled once. A new store every month lets the old one fall out of the cache.
    kept = cached("modules", [_STEPS, pin("pyodide"), time.strftime("%Y-%m")], lambda _: None)
    mounts, code = {"/job": folder, "/kept": kept}, f"{_STEPS.read_text('utf-8')}\n{step}"
    if stdlib:
        mounts["/library"], code = stdlib.parent, f"{_OPEN_LIBRARY}\n{code}"
    (folder / "in.zip").write_bytes(zipped(sources, zipfile.ZIP_STORED))
    run_in_pyodide(code, mounts, stdlib)
    (folder / "in.zip").unlink()
