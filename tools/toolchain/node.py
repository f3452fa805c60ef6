"""The pinned npm packages, and Python run in their Pyodide."""

import json
import shutil
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from tools.toolchain import ROOT, BuildError, run
from tools.toolchain.cache import cached

MANIFESTS = (ROOT / "package.json", ROOT / "package-lock.json")
_ALL = ("--include=dev", "--include=optional")  # whatever NODE_ENV says
RUNNER = Path(__file__).with_name("run_pyodide.mjs")


@cache
def npm_packages(project: Path = ROOT) -> Path:
    """Return a `node_modules` that holds exactly what a folder's lock file names."""
    manifests = [project / manifest.name for manifest in MANIFESTS]

    def install(folder: Path) -> None:
        for manifest in manifests:
            shutil.copy(manifest, folder)
        run(_program("npm"), "ci", "--ignore-scripts", "--no-audit", "--no-fund", *_ALL, cwd=folder)

    return cached("npm", manifests, install) / "node_modules"


@cache
def locked_packages() -> dict[str, dict[str, Any]]:
    """The lock file's entry for each package, by its path in `node_modules`."""
    entries = json.loads(MANIFESTS[1].read_bytes())["packages"]
    return {path.removeprefix("node_modules/"): entry for path, entry in entries.items() if path}


def pin(package: str) -> str:
    """What stands for a package among a product's inputs."""
    return str(locked_packages()[package]["integrity"])


def run_node(script: Path, job: object) -> str:
    """Return what a script prints, given `job` as JSON on its standard input."""
    return run(_program("node"), script, stdin=json.dumps(job, default=str))


def run_in_pyodide(code: str, mounts: Mapping[str, Path], stdlib: Path | None = None) -> str:
    """Return what `code` prints. `mounts` maps paths inside Pyodide to this machine's folders."""
    job = {
        "pyodide": npm_packages() / "pyodide" / "pyodide.mjs",
        "stdlib": stdlib,
        "mounts": mounts,
        "code": code,
    }
    return run_node(RUNNER, job)


def _program(name: str) -> str:
    path = shutil.which(name)
    if path is None:
        raise BuildError(f"{name} was not found: building the site needs Node.js 20.19 or later")
    return path
