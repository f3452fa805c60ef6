"""What the site ships of other people's work: PyScript, Pyodide, micropip, and their licences."""

import json
import re
from collections.abc import Iterable
from pathlib import Path

from ishiban.cli.site import Files
from tools.site.bytecode import RECIPE, pack_library
from tools.site.packages import PINS, wheel_files
from tools.toolchain import BuildError
from tools.toolchain.archives import unzipped
from tools.toolchain.cache import cached
from tools.toolchain.node import locked_packages, npm_packages, pin

MICROPIP = (
    "micropip==0.11.1 "
    "--hash=sha256:768de165adb8e66906039d8fec4127a57f522dfdf8e6fbff877a4616941ecfd3"
)

_LICENCES = Path(__file__).with_name("licences")
_UNUSED_MODULES = """
    __hello__ __phello__ _compat_pickle _pydatetime _pyio _pyrepl _ssl antigravity argparse
    asyncio/__main__ asyncio/proactor_events asyncio/tools asyncio/windows_events
    asyncio/windows_utils bdb cProfile cmd code compileall concurrent/futures/interpreter
    concurrent/futures/process concurrent/interpreters configparser ctypes difflib doctest
    email/_header_value_parser email/contentmanager email/generator email/headerregistry email/mime
    email/policy filecmp fileinput ftplib getopt getpass gettext http imaplib
    logging/config logging/handlers mailbox modulefinder multiprocessing netrc nturl2path optparse
    pdb pickle pickletools plistlib poplib pprint profile pstats pty py_compile pyclbr pydoc
    pyodide/console pyscript/fs pyscript/media pyscript/web rlcompleter runpy sched shelve smtplib
    socketserver sqlite3 ssl symtable tabnanny this timeit tomllib trace tracemalloc tty
    unittest urllib/error urllib/request urllib/response urllib/robotparser wave webbrowser
    wsgiref xml xmlrpc zipapp zoneinfo
"""

# Each is a pattern, its replacement, and how often it must match: the worker's code is a copy.
_PYSCRIPT_PATCHES = (
    # PyScript waits for IndexedDB, only to cache packages, and so hangs if site data is blocked.
    (r"indexedDB\.open\(`[^`]*`\)", "{}", 2),
    (r"await l\.(sync|close)\(\),", "", 4),
    # Its plugins (editor, terminal and so on) load before Python, even if they are turned off.
    (r'\{codemirror:\(\)=>.*?import\("\./py-terminal-\w+\.js"\)\}', "{}", 1),
    # It writes out its Python package and compiles it, at each start. Ours is precompiled.
    (r'\{pyscript:\{"__init__\.py":.*?await workers\[name\]"\}\}', "{}", 1),
)
# Pyodide keeps wasm-gc off on iOS, where it crashes version 18 (314.0.8 lacks this test). It knows
# an iPad from a Mac by its touch points, which a worker cannot see: there, take it for an iPad.
_IPAD_PATCH = (
    r"typeof navigator\.maxTouchPoints[^&]+&&navigator\.maxTouchPoints>1",
    "!(navigator.maxTouchPoints<=1)",
    1,
)
# Nothing here needs stack switching (JSPI), and Chromium's heap profiler, which a share of its
# users get by lot, runs off the end of a switched stack and crashes the tab.
_NO_JSPI_PATCH = (r'canConstructWasm&&"Suspend(ing|er)"in WebAssembly', "false", 2)
_PYODIDE_PATCHES = {"pyodide.mjs": [_IPAD_PATCH], "pyodide.asm.mjs": [_IPAD_PATCH, _NO_JSPI_PATCH]}


def runtime_files() -> Files:
    pyodide, pyscript = npm_packages() / "pyodide", npm_packages() / "@pyscript" / "core" / "dist"
    files = {"pyodide.asm.wasm": (pyodide / "pyodide.asm.wasm").read_bytes()}
    for name, patches in _PYODIDE_PATCHES.items():
        files[name] = _patched((pyodide / name).read_text("utf-8"), patches).encode()
    lock = json.loads((pyodide / "pyodide-lock.json").read_bytes())
    files["pyodide-lock.json"] = json.dumps({**lock, "packages": {}}).encode()
    files["python_stdlib.zip"] = standard_library().read_bytes()
    (core,) = pyscript.glob("core-*.js")
    source = _patched(core.read_text("utf-8"), _PYSCRIPT_PATCHES)
    (toml,) = set(re.findall(r"toml-\w+\.js", source))
    files["pyscript.js"] = source.encode()
    files[toml] = (pyscript / toml).read_bytes()
    return files


def standard_library() -> Path:
    """Pyodide's library, trimmed, with PyScript's and micropip, as bytecode.

    The zip has what every start imports. The rest is in `library.pack`, beside it.
    """
    original = npm_packages() / "pyodide" / "python_stdlib.zip"

    def make(folder: Path) -> None:
        sources = {**unzipped(original), **wheel_files(MICROPIP)}
        for path in npm_packages().glob("@pyscript/core/src/stdlib/pyscript/*.py"):
            sources[f"pyscript/{path.name}"] = path.read_bytes()
        used = {name: text for name, text in sources.items() if _is_used(name)}
        pack_library(used, folder)

    recipe = [Path(__file__), *RECIPE]
    return cached("stdlib", [*recipe, pin("pyodide"), pin("@pyscript/core")], make) / original.name


def licences() -> bytes:
    """The notices of everything shipped. PyScript's bundle holds its npm dependencies."""
    texts = {path.stem: path.read_bytes() for path in sorted(_LICENCES.glob("*.txt"))}
    for package, entry in locked_packages().items():
        if not entry.get("dev") and package not in ("ws", "@types/emscripten"):
            for path in sorted((npm_packages() / package).glob("[Ll][Ii][Cc][Ee][Nn]*")):
                texts[package] = path.read_bytes()
    for package in (MICROPIP, *PINS):
        texts |= {name: text for name, text in wheel_files(package).items() if "LICENSE" in name}
    return b"".join(f"\n\n===== {name} =====\n\n".encode() + text for name, text in texts.items())


def _is_used(name: str) -> bool:
    module = name.removesuffix(".py") + "/"
    unused = tuple(f"{unused}/" for unused in _UNUSED_MODULES.split())
    return name.endswith(".py") and not module.startswith(unused)


def _patched(source: str, patches: Iterable[tuple[str, str, int]]) -> str:
    for pattern, replacement, expected in patches:
        source, count = re.subn(pattern, replacement, source)
        if count != expected:
            raise BuildError(f"the runtime has changed: {pattern} fits {count}, not {expected}")
    return source
