import json
import shutil
import subprocess
import sys
import tomllib
import venv
from importlib.metadata import files

from packaging.requirements import Requirement

from tools.toolchain import ROOT


def test_an_installed_wheel_needs_no_checkout_node_or_compiler(tmp_path):
    def run(*command, **options):
        return subprocess.run(
            command, cwd=tmp_path, check=True, stdout=subprocess.PIPE, text=True, **options
        ).stdout

    run(sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", ".", ROOT)
    venv.create(tmp_path / "env")
    scripts = tmp_path / "env" / ("Scripts" if sys.platform == "win32" else "bin")
    (wheel,) = tmp_path.glob("ishiban-*-abi3-*.whl")
    run(sys.executable, "-m", "pip", "--python", "env", "install", "--no-index", "--no-deps", wheel)
    # What the wheel declares is copied from here, so that no registry is asked.
    needed = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    (packages,) = (tmp_path / "env").glob("**/site-packages/")
    for name in (Requirement(text).name for text in needed):
        for file in (file for file in files(name) if file.parts[0] != ".."):
            if file.suffix != ".pyc":
                (packages / file).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(file.locate(), packages / file)

    def ishiban(*arguments, text=""):
        bare = None if sys.platform == "win32" else {}
        return run(scripts / "ishiban", *arguments, input=text, env=bare)

    ishiban("build", "site")
    assert list(tmp_path.glob("site/*/ishiban_kernels-*wasm32.whl"))
    assert json.loads(ishiban("replay", "-", "--rules", "yavalath", text="e5"))["to_move"] == 1
    assert "nodes 3660" in ishiban("engine", "yavalath", text="position startpos\ngo perft 2\n")
    ishiban("render", "#rules=yavalath&moves=e5", "-o", "game.html")
    assert "Step forward" in (tmp_path / "game.html").read_text("utf-8")
    engine = f"'{scripts / 'ishiban'}' engine yavalath"
    assert "2 games" in ishiban("match", "yavalath", engine, engine, "--games=2", "--go=nodes 9")
    code = "from ishiban.study.teaching.puzzles import all_puzzles; assert all_puzzles('edgecut')"
    run(scripts / "python", "-I", "-c", code)
