"""The steps of the site build that must run in Pyodide's own Python. See `bytecode.py`."""

import dataclasses
import importlib
import importlib.util
import marshal
import sys
import zipfile
from collections.abc import Iterable
from types import CodeType
from typing import Any

SOURCES, OUTPUT = "/job/in.zip", "/job/out.zip"
# The flag marks bytecode that is never checked against a source file.
_HEADER = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)

# A method that was not met at build time is compiled as usual.
_DATACLASS_METHODS = """
import dataclasses, marshal
compiled = marshal.loads({compiled!r})
dataclasses.exec = lambda source, *scopes: exec(compiled.get(source, source), *scopes)
"""


def compile_sources(optimize: int) -> None:
    with zipfile.ZipFile(SOURCES) as sources, zipfile.ZipFile(OUTPUT, "w") as output:
        for name in sources.namelist():
            output.writestr(f"{name}c", _bytecode(sources.read(name), name, optimize))


def import_all(modules: Iterable[str]) -> None:
    for module in modules:
        importlib.import_module(module)


def compile_dataclass_methods(modules: Iterable[str]) -> None:
    """Add the module `dataclass_methods`, which spares the page a third of its import time.

    `dataclasses` writes each class's methods as text and compiles them, at every start.
    """
    compiled: dict[str, CodeType] = {}

    def record(source: str, *scopes: Any) -> None:
        compiled[source] = compile(source, "<string>", "exec")
        exec(compiled[source], *scopes)

    vars(dataclasses)["exec"] = record
    sys.path.insert(0, OUTPUT)
    import_all(modules)
    source = _DATACLASS_METHODS.format(compiled=marshal.dumps(compiled))
    with zipfile.ZipFile(OUTPUT, "a") as output:
        output.writestr("dataclass_methods.pyc", _bytecode(source, "dataclass_methods.py"))


def _bytecode(source: str | bytes, name: str, optimize: int = 0) -> bytes:
    return _HEADER + marshal.dumps(compile(source, name, "exec", optimize=optimize))
