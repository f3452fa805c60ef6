"""The one command behind the development tools.

A tool is `NAME.py` or `NAME/command.py` with a function `main`, which returns what `sys.exit`
takes. The kernels are built before it is imported.
"""

import ast
import sys
from importlib import import_module
from pathlib import Path

from ishiban.games.refusal import Refusal
from tools.kernels import build_in_place
from tools.toolchain import ROOT, BuildError
from tools.toolchain.compiler import module_name

_FOLDER = ROOT / "tools"


def commands() -> dict[str, Path]:
    files = {path.stem: path for path in _FOLDER.glob("[!_]*.py")}
    files |= {path.parent.name: path for path in _FOLDER.glob("*/command.py")}
    return {
        name.replace("_", "-"): path
        for name, path in sorted(files.items())
        if "\ndef main(" in path.read_text("utf-8")
    }


def _summary(path: Path) -> str:
    return (ast.get_docstring(ast.parse(path.read_bytes())) or "").partition("\n")[0]


def main() -> int | str | None:
    name, tools = "".join(sys.argv[1:2]), commands()
    if name not in tools:
        print("usage: python -m tools COMMAND [--help]\n")
        print(*(f"{each:15}{_summary(path)}" for each, path in tools.items()), sep="\n")
        return None if name in ("", "-h", "--help") else f'"{name}" is not a command'
    sys.argv[:2] = [f"python -m tools {name}"]
    try:
        build_in_place()
        status: int | str | None = import_module(module_name(tools[name])).main()
    except (BuildError, OSError, Refusal) as error:
        return str(error)
    except ModuleNotFoundError as error:
        return f"{error}: docs/dev/development.md says which extra has it"
    except KeyboardInterrupt:
        return 130
    return status


if __name__ == "__main__":
    sys.exit(main())
