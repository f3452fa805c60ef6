"""A machine that lacks something is told all of it, before anything is built."""

import subprocess
import sys

import pytest

from ishiban.cli.match import player
from tools.toolchain import ROOT, needs


def test_an_old_python_is_named_before_any_import_can_fail():
    code = "import sys; sys.version_info = 3, 9, 0; sys.modules['tomllib'] = 0; import tools.start"
    done = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True)
    assert done.stderr.startswith("Ishiban needs Python 3.11 or later, and this is 3.9.")


def test_all_that_is_missing_is_listed_at_once(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(needs, "find_spec", lambda name: None)
    monkeypatch.setattr(needs.sysconfig, "get_path", lambda name: tmp_path)
    with pytest.raises(SystemExit, match=r"-venv`\n.*-dev`\n.*Node\.js 20\.19 or later: install"):
        needs.require(venv=True)


def test_an_old_node_is_named(monkeypatch):
    needs.require()
    monkeypatch.setattr(needs, "_node_version", lambda: (20, 9))
    with pytest.raises(SystemExit, match=r"20\.19 or later, not 20\.9"):
        needs.require()


def test_a_windows_path_keeps_its_backslashes(monkeypatch):
    command = r'"C:\Program Files\engine.exe" --book C:\books\a'
    monkeypatch.setattr(sys, "platform", "win32")
    assert player.arguments_of(command) == command
