"""Typed Python to C with Cython, and C to an extension module with the clang inside Zig."""

import json
import platform
import re
import shutil
import sys
import sysconfig
from functools import cache
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path
from typing import Any

from tools.toolchain import PACKAGE, ROOT, BuildError, run
from tools.toolchain.cache import Input, cached, write_if_changed
from tools.toolchain.node import pin, run_in_pyodide

KERNELS = PACKAGE / "engine" / "kernels"
NATIVE_SUFFIX = ".pyd" if sys.platform == "win32" else ".abi3.so"

_ZIG = (sys.executable, "-m", "ziglang")
_DIRECTIVES = "boundscheck=False,wraparound=False,cdivision=True,auto_pickle=False"
# The stable ABI lets this Python's headers serve any later Python, and so Pyodide's.
_COMMON = ["-DNDEBUG", "-DPy_LIMITED_API=0x030B0000", "-fPIC", "-fvisibility=hidden"]
# With no fused or reordered arithmetic, a seeded search is the same in every build.
_COMMON += ["-fno-math-errno", "-ffp-contract=off", "-fno-strict-aliasing", "-w"]
_FAST = ["-O3", "-s"]
_TUNED = ["-mcpu=native", "-ffp-contract=fast"]
_CHECKED = ["-O1", "-g", "-fstrict-flex-arrays=3", "-fsanitize=undefined"]
# Cython's method tables cast function pointers on purpose.
_CHECKED += ["-fno-sanitize=function", "-fno-sanitize-recover=undefined"]


def module_name(source: Path) -> str:
    root = PACKAGE.parent if source.is_relative_to(PACKAGE) else ROOT
    return ".".join(source.relative_to(root).with_suffix("").parts)


def build_native(source: Path, checked: bool = False, tuned: bool = False) -> Path:
    """Compile a module of this checkout, and put the extension beside it, where it is imported.

    A `checked` extension stops the process at an array overrun or other undefined behaviour.
    A `tuned` one uses all that this processor offers, and so must never be shipped.
    """
    source = source.resolve()
    extension = source.with_suffix(NATIVE_SUFFIX)
    write_if_changed(extension, native_extension(source, checked, tuned))
    return extension


def native_extension(source: Path, checked: bool = False, tuned: bool = False) -> bytes:
    c_file = _c_file(source)
    flags = [*_COMMON, *(_CHECKED if checked else _FAST), *_platform_flags()]
    flags += _TUNED if tuned else []

    def make(folder: Path) -> None:
        output = folder / f"module{NATIVE_SUFFIX}"
        run(*_ZIG, "cc", "-shared", f"-I{_host_headers()}", c_file, *flags, "-o", output)

    inputs = [c_file.parent.name, version("ziglang"), sys.version, platform.machine(), *flags]
    inputs += [platform.node()] if tuned else []
    return (cached("native", inputs, make) / f"module{NATIVE_SUFFIX}").read_bytes()


def wasm_extension(source: Path) -> bytes:
    """Compile a module for Pyodide.

    Emscripten's libc is musl, whose headers Zig carries. Nothing of libc is linked in, and a
    kernel keeps to the part where the two cannot differ: maths, `malloc` and `mem*`.
    """
    c_file = _c_file(source)
    flags = [*_COMMON, "-O3", "--target=wasm32-unknown-emscripten", "-msimd128"]
    # For wasm, clang would unroll a 32-wide float loop whole, and then fail to vectorise it.
    flags += ["-mllvm", "-unroll-full-max-count=8"]
    flags += ["-nostdinc", "-D__wasi__", "-D_GNU_SOURCE"]
    linking = ["-shared", "--experimental-pic", "--unresolved-symbols=import-dynamic", "-s"]

    def make(folder: Path) -> None:
        zig_lib = Path(str(files("ziglang"))) / "lib"
        libc = ("include", "libc/include/wasm-wasi-musl", "libc/include/generic-musl")
        includes = [f"-I{_wasm_headers()}", *(f"-isystem{zig_lib / part}" for part in libc)]
        run(*_ZIG, "clang", *flags, *includes, "-c", c_file, "-o", folder / "module.o")
        run(*_ZIG, "wasm-ld", *linking, "module.o", "-o", "module.so", cwd=folder)

    inputs: list[Input] = [c_file.parent.name, version("ziglang"), pin("pyodide"), *flags, *linking]
    return (cached("wasm", inputs, make) / "module.so").read_bytes()


@cache
def pyodide_settings() -> dict[str, Any]:
    """Pyodide's own `sysconfig` variables."""
    code = "import json, sysconfig; print(json.dumps(sysconfig.get_config_vars()))"

    def make(folder: Path) -> None:
        (folder / "settings.json").write_text(run_in_pyodide(code, {}), "utf-8")

    folder = cached("settings", [pin("pyodide")], make)
    return dict(json.loads((folder / "settings.json").read_bytes()))


def _c_file(source: Path) -> Path:
    name = module_name(source)
    # A game's kernel sees its own folder and the search; a tool may see any kernel.
    seen = KERNELS / "search" if source.is_relative_to(KERNELS) else KERNELS
    declarations = sorted({*seen.rglob("*.pxd"), *source.parent.glob("*.pxd")})

    def make(folder: Path) -> None:
        sys.stderr.write(f"Compiling {name}\n")
        options = ["-3", "-X", _DIRECTIVES, "-I", "py", "-I", ".", "--module-name", name]
        output = folder / "module.c"
        run(sys.executable, "-m", "cython", *options, source.relative_to(ROOT), "-o", output)

    inputs: list[Input] = [name, version("cython"), _DIRECTIVES, source, *declarations]
    return cached("c", inputs, make) / "module.c"


def _platform_flags() -> list[str]:
    # Zig would tune for this very processor. Level 2 has popcount and SIMD as wide as wasm's.
    intel = platform.machine().lower() in ("x86_64", "amd64")
    flags = ["-mcpu=x86_64_v2" if intel else "-mcpu=baseline"]
    if sys.platform == "win32":
        flags += ["-DMS_WIN64", f"-L{Path(sys.base_prefix) / 'libs'}", "-lpython3"]
    elif sys.platform == "darwin":
        flags += ["-undefined", "dynamic_lookup"]
    return flags


def _host_headers() -> Path:
    headers = Path(sysconfig.get_path("include"))
    if not (headers / "Python.h").exists():
        raise BuildError(f"Python.h is not in {headers}: install Python's headers (python3-dev)")
    return headers


def _wasm_headers() -> Path:
    """This Python's headers, with a pyconfig.h that describes Pyodide."""

    def make(folder: Path) -> None:
        shutil.copytree(_host_headers(), folder, dirs_exist_ok=True)
        wanted = re.compile(r"(SIZEOF|ALIGNOF|HAVE|DOUBLE_IS)_\w+|STDC_HEADERS")
        lines = [
            f"#define {name} {value}"
            for name, value in pyodide_settings().items()
            if value and wanted.fullmatch(name)
        ]
        (folder / "pyconfig.h").write_text("\n".join(["#pragma once", *lines, ""]), "utf-8")

    return cached("headers", [sys.version, pin("pyodide")], make)
