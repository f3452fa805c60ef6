"""Imports modules from packs: bytecode that is compressed as a whole, where a zip would compress
each file alone. Pyodide runs this before it imports most of its own library, so it uses little.

`tools/site/inside_pyodide.py` writes the packs. One may promise modules that lie in another, which
is opened when the first of them is imported.
"""

from __future__ import annotations

import marshal
import sys
from _frozen_importlib import ModuleSpec

from _zstd import ZstdDecompressor

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import ModuleType
    from typing import Any

_modules: dict[str, tuple[str, bytes]] = {}
"""Each module's file name and marshalled code."""
_methods: dict[str, bytes] = {}
"""The methods that `dataclasses` would write as text and compile, at every start."""
_promised: dict[str, str] = {}
sources: dict[str, Callable[[], bytes]] = {}
"""How to get each promised pack, by its name."""


def add(pack: bytes) -> None:
    modules, methods, promised = marshal.loads(ZstdDecompressor().decompress(pack))
    _modules.update(modules)
    _methods.update(methods)
    _promised.update(promised)


class _Importer:
    @staticmethod
    def find_spec(name: str, *_: object) -> ModuleSpec | None:
        if name not in _modules and _promised.get(name) in sources:
            add(sources[_promised[name]]())
            del sources[_promised[name]]
        if name not in _modules:
            return None
        path = _modules[name][0]
        spec = ModuleSpec(name, _Importer, origin=path)  # type: ignore[arg-type]
        spec.has_location = True
        if path.endswith("/__init__.py"):
            spec.submodule_search_locations = [path.rpartition("/")[0]]
        return spec

    @staticmethod
    def create_module(spec: ModuleSpec) -> None:
        """Let Python make an ordinary module."""

    @staticmethod
    def exec_module(module: ModuleType) -> None:
        if module.__name__ == "dataclasses":
            vars(module)["exec"] = _run_methods
        exec(marshal.loads(_modules[module.__name__][1]), vars(module))


def _run_methods(source: str, *scopes: Any) -> None:
    exec(marshal.loads(_methods[source]) if source in _methods else source, *scopes)


# After the finders of built-in and frozen modules, and before the slow one that searches folders.
sys.meta_path.insert(2, _Importer)
