"""The site's layout.

    index.html  sw.js  licenses.txt  card.jpg
    app-HASH/       our code, data, styles and kernels
    runtime-HASH/   PyScript and Pyodide, which a player need not download again at each release

An address in a folder always means the same content, so no cache can mix two releases.
"""

import base64
import hashlib
import json
import tomllib
import zipfile
from pathlib import Path

from ishiban.assets import site_name
from ishiban.cli.site import ARCHIVE, Files, meta_tag, replace_once
from ishiban.engine.networks import networks_name
from tools.kernels import wasm_wheel
from tools.site.bytecode import compiled_app
from tools.site.home import home_templates
from tools.site.packages import package_sources
from tools.site.runtime import licences, runtime_files, standard_library
from tools.site.web import libraries, style_sheet
from tools.toolchain import PACKAGE, ROOT
from tools.toolchain.archives import zipped
from tools.toolchain.cache import digest, write_if_changed

STATIC = ROOT / "static"
EXPORTED = ("css/diagram.css", "css/sketch.css", "css/viewer.css", "stepper/*")
"""What the page copies into the pictures and HTML that it exports."""

_NOT_SHIPPED = (
    "ishiban/openspiel",
    "ishiban/pettingzoo",
    "ishiban/cli/",
    "ishiban/door/",
    "ishiban/__main__",
    "ishiban/engine/kernels/",
)
_NOT_SOURCE = (".pyc", ".pxd", ".so", ".pyd", ".c", ".html", ".draft", ARCHIVE.name)
_FETCHED_AT_START = (
    *("pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"),
    *("pyscript.toml", "page.pack", "data.zip", "main.py"),
)


def write_archive() -> Path:
    write_if_changed(ARCHIVE, zipped(site_files(), zipfile.ZIP_STORED))
    return ARCHIVE


def site_files() -> Files:
    return assemble(app_files(), runtime_files())


def app_files() -> Files:
    wheel = wasm_wheel()
    installed = {name: f"/packs/{name}" for name in ("library.pack", "worker.pack")}
    installed[wheel.name] = f"/wheels/{wheel.name}"
    worker_config = {
        "sync_main_only": True,
        "files": {f"./{name}": path for name, path in installed.items()},
    }
    copied = [ROOT / "pyscript.toml", ROOT / "py" / "main.py", ROOT / "py" / "worker.py", wheel]
    copied += [path for path in STATIC.glob("js/*.js") if path.name != "sw.js"]
    data = _tree(STATIC, "locales/**/*", *EXPORTED)
    return {
        "home.html": home_templates({**package_files(), **data}),
        **{path.name: path.read_bytes() for path in copied},
        **_tree(STATIC, "icons/*", "manifest.webmanifest"),
        **_code_archives(),
        "data.zip": zipped(data),
        **{site_name(p): text for p, text in _tree(STATIC, "puzzles/*", "openings/*").items()},
        "worker.json": json.dumps(worker_config).encode(),
        "style.css": style_sheet(),
        **libraries(),
    }


def assemble(app: Files, runtime: Files) -> Files:
    runtime_folder = f"runtime-{_content_hash(runtime)}"
    config = replace_once(app["pyscript.toml"].decode(), "static/vendor", runtime_folder)
    app = {**app, "pyscript.toml": config.encode()}
    top = {"index.html": (ROOT / "index.html").read_bytes(), **_tree(STATIC, "js/sw.js")}
    top["licenses.txt"] = (ROOT / "LICENSE").read_bytes() + licences()
    top["home.html"] = app.pop("home.html")
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    build = _content_hash({**app, **top, "version": project["version"].encode()})
    folder = f"app-{build}"

    files = {f"{folder}/{name}": content for name, content in app.items()}
    files |= {f"{runtime_folder}/{name}": content for name, content in runtime.items()}
    release = {
        "version": f"{project['version']} ({build[:7]})",
        "folder": folder,
        "networks": networks_name(),
        "single_file": False,
        "pyscript": f"{runtime_folder}/pyscript.js",
        "modules": [f"{runtime_folder}/{name}" for name in runtime if name.endswith("js")],
        "downloads": {
            path: len(content)
            for path, content in files.items()
            if path.endswith(_FETCHED_AT_START)
        },
    }
    files["licenses.txt"] = top["licenses.txt"]
    kept = {path: _integrity(content) for path, content in files.items()}
    worker_head = f"const RELEASE = {json.dumps({'folder': folder, 'files': kept})};\n"
    return {
        **files,
        "index.html": _page(folder, json.dumps(release), top["home.html"]).encode(),
        "card.jpg": (STATIC / "card.jpg").read_bytes(),
        "sw.js": worker_head.encode() + top["js/sw.js"],
    }


def _page(folder: str, release: str, home: bytes) -> str:
    page = (ROOT / "index.html").read_text("utf-8").replace("static/icons/", f"{folder}/icons/")
    page = page.replace("static/js/", f"{folder}/")
    for old, new in {
        meta_tag("ishiban-release", ""): meta_tag("ishiban-release", release),
        "static/css/boot.css": f"{folder}/style.css",
        "py/main.py": f"{folder}/main.py",
        'pyscript.toml"': f'{folder}/pyscript.toml"',
        '<template id="home"></template>\n': home.decode(),
        "</head>": f'<link rel="manifest" href="{folder}/manifest.webmanifest">\n</head>',
    }.items():
        page = replace_once(page, old, new)
    return page


def package_files() -> Files:
    """The package's source and data."""
    files = _tree(PACKAGE.parent, "ishiban/**/*")
    return {name: content for name, content in files.items() if not name.endswith(_NOT_SOURCE)}


def _code_archives() -> Files:
    sources = {
        name: content
        for name, content in package_files().items()
        if not (name.startswith(_NOT_SHIPPED) and name.endswith(".py"))
    }
    data = {name: sources.pop(name) for name in list(sources) if not name.endswith(".py")}
    return {
        # Books and networks, which the worker fetches when a search first needs one.
        **{"-".join(name.split("/")[1:]): content for name, content in data.items()},
        **compiled_app(sources | package_sources(), standard_library()),
        "library.pack": standard_library().with_name("library.pack").read_bytes(),
    }


def _tree(root: Path, *patterns: str) -> Files:
    paths = sorted(path for pattern in patterns for path in root.glob(pattern) if path.is_file())
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in paths}


def _content_hash(files: Files) -> str:
    return digest(part for name in sorted(files) for part in (name, files[name]))[:12]


def _integrity(content: bytes) -> str:
    return f"sha256-{base64.b64encode(hashlib.sha256(content).digest()).decode()}"
