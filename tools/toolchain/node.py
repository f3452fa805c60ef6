"""The pinned npm packages, and Python run in their Pyodide."""

import json
import shutil
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from tools.toolchain import ROOT, BuildError, run
from tools.toolchain.cache import cached

MANIFESTS = (ROOT / "package.json", ROOT / "package-lock.json")
RUNNER = Path(__file__).with_name("run_pyodide.mjs")


@cache
def npm_packages() -> Path:
    """Return a `node_modules` that holds exactly what the lock file names."""

    def install(folder: Path) -> None:
        for manifest in MANIFESTS:
            shutil.copy(manifest, folder)
        run(_program("npm"), "ci", "--ignore-scripts", "--no-audit", "--no-fund", cwd=folder)

    return cached("npm", MANIFESTS, install) / "node_modules"


def run_in_pyodide(code: str, mounts: Mapping[str, Path], stdlib: Path | None = None) -> str:
    """Return what `code` prints. `mounts` maps paths inside Pyodide to this machine's folders."""
    job = {
        "pyodide": npm_packages() / "pyodide" / "pyodide.mjs",
        "stdlib": stdlib,
        "mounts": mounts,
        "code": code,
    }
    return run(_program("node"), RUNNER, stdin=json.dumps(job, default=str))


def _program(name: str) -> str:
    path = shutil.which(name)
    if path is None:
        raise BuildError(f"{name} was not found: building the site needs Node.js 20 or later")
    return path
