"""The steps of the site build that must run in Pyodide's own Python. See `bytecode.py`.

They read `/job/in.zip` and write into `/job`. `py/code_packs.py` reads the packs.
"""

import ast
import dataclasses
import importlib
import importlib.util
import marshal
import sys
import zipfile
from collections.abc import Iterable, Iterator
from hashlib import sha256
from pathlib import Path
from types import CodeType
from typing import Any

from compression import zstd

JOB, KEPT = Path("/job"), Path("/kept")
LIBRARY, APP = "/lib/python314.zip", "/app/py"
# The flag marks bytecode that is never checked against a source file.
_HEADER = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)
_BEFORE_PACKS = ("code_packs", "sitecustomize", "encodings", "encodings.aliases", "encodings.utf_8")
_FROZEN_UNDER_OTHER_NAMES = ("importlib._bootstrap", "importlib._bootstrap_external")

Modules = dict[str, tuple[str, bytes]]
"""Each module's file name and marshalled code."""


def pack_library(at_start: list[str]) -> None:
    """Write `python_stdlib.zip`, with what every start imports, and `library.pack`."""
    methods = _recorded_methods()
    del sys.modules["_colorize"]  # so that its dataclasses are met again
    _import_all(["_colorize", "dataclasses"])
    modules = {
        _module_name(path): (
            f"{LIBRARY}/{path}",
            marshal.dumps(_lineless(compile(source, path, "exec", dont_inherit=True, optimize=2))),
        )
        for path, source in _sources()
    }
    for name in list(modules):  # a folder that has no __init__.py is a package too
        while (name := name.rpartition(".")[0]) and name not in modules:
            path = f"{LIBRARY}/{name.replace('.', '/')}/__init__.py"
            modules[name] = path, marshal.dumps(compile("", path, "exec"))
    with zipfile.ZipFile(JOB / "python_stdlib.zip", "w") as output:
        for name in (*_BEFORE_PACKS, "__future__"):
            path, code = modules.pop(name)
            output.writestr(zipfile.ZipInfo(f"{path.removeprefix(LIBRARY)[1:]}c"), _HEADER + code)
        frozen = importlib.machinery.FrozenImporter.find_spec
        for name in [*filter(frozen, modules), *_FROZEN_UNDER_OTHER_NAMES]:
            del modules[name]
        first = {name: modules.pop(name) for name in at_start if name in modules}
        promised = dict.fromkeys(modules, "library.pack")
        output.writestr(zipfile.ZipInfo("start.pack"), _pack(first, methods, promised, 19))
    (JOB / "library.pack").write_bytes(_pack(modules, {}, {}, 19))


def pack_app(at_start: tuple[str, ...], in_worker: tuple[str, ...], kernels: str) -> None:
    """Write the packs `page`, `features`, `charsets` and `worker`. Fail if an import would.

    The first has the modules whose names begin as in `at_start`, with all that they import.
    """
    packs = vars(sys.modules["code_packs"])
    library_at_start = set(packs["_modules"]) - set(packs["_promised"])
    app, imports = {}, set()
    for path, source in _sources():
        code, imported = _compiled_once(path, source)
        app[_module_name(path)] = (f"{APP}/{path}", code)
        imports.update(imported)
    packs["_modules"].update(app)
    for name in [name for name in sys.modules if name in packs["_promised"]]:
        del sys.modules[name]  # this script's own imports
    for name in ("js", "micropip", "pyscript"):
        sys.modules[name] = _Anything()  # type: ignore[assignment]

    methods = _recorded_methods()
    _import_all(name for name in app if name.startswith(at_start))
    first = {
        name: packs["_modules"][name]
        for name in sorted(sys.modules)
        if name in packs["_modules"] and name not in library_at_start and name != "micropip"
    }
    first_methods = dict(methods)
    _import_all(sorted(imports))
    for name in app:
        try:
            importlib.import_module(name)
        except ModuleNotFoundError as error:
            if not (f"{name}.".startswith(in_worker) and str(error.name).startswith(kernels)):
                raise
    rest = {name: module for name, module in app.items() if name not in first}
    rest_methods = {source: code for source, code in methods.items() if source not in first_methods}
    charsets = {name: rest.pop(name) for name in list(rest) if name.startswith("charset_")}
    promised = dict.fromkeys(rest, "features.pack") | dict.fromkeys(charsets, "charsets.pack")
    (JOB / "charsets.pack").write_bytes(_pack(charsets, {}, {}, 17))
    (JOB / "page.pack").write_bytes(_pack(first, first_methods, promised, 19))
    (JOB / "features.pack").write_bytes(_pack(rest, rest_methods, {}, 17))
    # The worker's package lies where micropip adds the kernels to it.
    worker = {
        name: (path.replace(APP, sys.path[-1], 1), code)
        for name, (path, code) in app.items()
        if f"{name}.".startswith(in_worker) or name in ("ishiban", "ishiban.browser")
    }
    (JOB / "worker.pack").write_bytes(_pack(worker, {}, {}, 6))


class _Anything:
    """Stands in for the browser, so that the page's modules can be imported."""

    __spec__ = None

    def __getattr__(self, name: str) -> "_Anything":
        return self

    def __call__(self, *arguments: object, **options: object) -> "_Anything":
        return self


def _sources() -> Iterator[tuple[str, bytes]]:
    with zipfile.ZipFile(JOB / "in.zip") as sources:
        yield from ((path, sources.read(path)) for path in sources.namelist())


def _module_name(path: str) -> str:
    return path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def _import_all(names: Iterable[str]) -> None:
    for name in names:
        importlib.import_module(name)


def _lineless(code: CodeType) -> CodeType:
    """Put all of a function on its first line, which saves a sixth of the library's size."""
    eights, rest = divmod(len(code.co_code) // 2, 8)
    # Each entry covers up to eight instructions, with no column and no change of line.
    table = b"\xef\0" * eights + (bytes([0xE7 + rest, 0]) if rest else b"")
    inner = (_lineless(item) if isinstance(item, CodeType) else item for item in code.co_consts)
    return code.replace(co_linetable=table, co_consts=tuple(inner))


def _compiled_once(path: str, source: bytes) -> tuple[bytes, list[str]]:
    """Return a module's code and the standard modules that it imports. Both are kept."""
    kept = KEPT / sha256(path.encode() + source).hexdigest()
    try:
        code, imports = marshal.loads(kept.read_bytes())
    except (OSError, EOFError, ValueError):  # not there, or another build is writing it
        tree = ast.parse(source, path)
        imports = [
            name for name in _slim(tree) if name.partition(".")[0] in sys.stdlib_module_names
        ]
        code = marshal.dumps(compile(tree, path, "exec", dont_inherit=True))
        kept.write_bytes(marshal.dumps((code, imports)))
    return code, imports


def _slim(node: ast.AST) -> Iterator[str]:
    """Drop docstrings and the annotations of plain functions, and yield the modules imported."""
    match node:
        case ast.Import(names):
            yield from (alias.name for alias in names)
        case ast.ImportFrom(module=str(module), level=0):
            yield module
        case ast.Expr(ast.Constant(str()) as text):
            text.value = "-"
        case ast.ClassDef(body=body) if not ast.get_docstring(node, clean=False):
            # A dataclass that has none works out its signature to make one, which is slow.
            stub = ast.copy_location(ast.Expr(ast.Constant("-")), node)
            body.insert(0, ast.fix_missing_locations(stub))
        case ast.FunctionDef(decorator_list=[]) | ast.AsyncFunctionDef(decorator_list=[]):
            node.returns = None
            for argument in ast.iter_child_nodes(node.args):
                if isinstance(argument, ast.arg):
                    argument.annotation = None
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.expr):
            yield from _slim(child)


def _recorded_methods() -> dict[str, bytes]:
    """Return a dictionary that gains the methods of each dataclass that is made from now on."""
    methods: dict[str, bytes] = {}

    def record(source: str, *scopes: Any) -> None:
        kept = KEPT / sha256(source.encode()).hexdigest()
        try:
            code = marshal.loads(methods.setdefault(source, kept.read_bytes()))
        except (OSError, EOFError, ValueError):
            code = compile(source, "<string>", "exec", dont_inherit=True)
            methods[source] = marshal.dumps(code)
            kept.write_bytes(methods[source])
        exec(code, *scopes)

    vars(dataclasses)["exec"] = record
    return methods


def _pack(
    modules: Modules, methods: dict[str, bytes], promised: dict[str, str], effort: int
) -> bytes:
    # Version 2 of the format has no references, which would depend on what is in memory.
    return bytes(zstd.compress(marshal.dumps((modules, methods, promised), 2), effort))
