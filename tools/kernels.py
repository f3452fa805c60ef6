"""Compile the search kernels: for this machine, with sanitizers, or as a wheel for Pyodide."""

import argparse
import base64
import hashlib
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import TypeVar

from tools.toolchain import PACKAGE
from tools.toolchain.archives import zipped
from tools.toolchain.cache import cached, write_if_changed
from tools.toolchain.compiler import (
    KERNELS,
    NATIVE_SUFFIX,
    build_native,
    module_name,
    pyodide_settings,
    wasm_extension,
)

_DISTRIBUTION = "ishiban_kernels"

Product = TypeVar("Product")


def build_in_place(checked: bool = False) -> list[Path]:
    """Put each kernel's native extension beside its source, and remove those that have none."""
    built = list(_for_each_kernel(partial(build_native, checked=checked)).values())
    for stale in set(KERNELS.rglob(f"*{NATIVE_SUFFIX}")) - set(built):
        stale.unlink()
    return built


def wasm_wheel() -> Path:
    """Return the wheel that micropip installs in the worker: the whole `kernels` package."""
    abi = pyodide_settings()["PYEMSCRIPTEN_PLATFORM_VERSION"]
    files = {
        module_name(source).replace(".", "/") + ".abi3.so": extension
        for source, extension in _for_each_kernel(wasm_extension).items()
    }
    for source in KERNELS.rglob("__init__.py"):
        files[source.relative_to(PACKAGE.parent).as_posix()] = source.read_bytes()
    tag = f"cp311-abi3-pyemscripten_{abi}_wasm32"
    name = f"{_DISTRIBUTION}-1-{tag}.whl"
    wheel = zipped({**files, **_metadata(files, tag)})
    return cached("wheel", [wheel], lambda folder: write_if_changed(folder / name, wheel)) / name


def _for_each_kernel(build: Callable[[Path], Product]) -> dict[Path, Product]:
    sources = sorted(path for path in KERNELS.rglob("*.py") if path.name != "__init__.py")
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return dict(zip(sources, pool.map(build, sources), strict=True))


def _metadata(files: dict[str, bytes], tag: str) -> dict[str, bytes]:
    info = f"{_DISTRIBUTION}-1.dist-info"
    metadata = {
        f"{info}/METADATA": f"Metadata-Version: 2.1\nName: {_DISTRIBUTION}\nVersion: 1\n".encode(),
        f"{info}/WHEEL": f"Wheel-Version: 1.0\nRoot-Is-Purelib: false\nTag: {tag}\n".encode(),
    }
    record = ""
    for name, content in {**files, **metadata}.items():
        checksum = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=")
        record += f"{name},sha256={checksum.decode()},{len(content)}\n"
    return {**metadata, f"{info}/RECORD": f"{record}{info}/RECORD,,\n".encode()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", choices=["native", "checked", "wasm"])
    target = parser.parse_args().target
    print(*([wasm_wheel()] if target == "wasm" else build_in_place(target == "checked")), sep="\n")
