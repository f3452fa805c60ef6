import gzip

import pytest

from tools.site.assemble import app_files, assemble
from tools.site.bytecode import compiled_app
from tools.site.runtime import runtime_files, standard_library
from tools.toolchain import BuildError
from tools.toolchain.node import MANIFESTS


def test_the_first_visit_is_within_its_budget(built_site):
    assert sum(len(gzip.compress(content, 6)) for content in built_site.values()) <= 7_500_000


def test_an_address_in_a_folder_never_changes_its_content(built_site):
    changed = assemble({**app_files(), "main.py": b"pass"}, runtime_files())
    common = built_site.keys() & changed.keys()
    assert {path for path in common if built_site[path] != changed[path]} == {"index.html", "sw.js"}
    assert any(path.endswith(".wasm") for path in common)


def test_importing_a_trimmed_module_fails_the_build(capfd):
    sources = {"app.py": b"def late():\n    from xml.dom import minidom\n"}
    with pytest.raises(BuildError):
        compiled_app(sources, standard_library())
    assert "No module named 'xml'" in capfd.readouterr().err


def test_what_is_shipped_has_its_licence(built_site):
    notices = built_site["licenses.txt"].decode()
    for name in ("@pyscript/core", "polyscript", "coincident", "pyodide", "python", "micropip"):
        assert f"===== {name}" in notices


def test_the_lock_file_names_no_registry():
    assert all('"resolved"' not in manifest.read_text() for manifest in MANIFESTS)
