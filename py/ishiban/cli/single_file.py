"""The whole site as one HTML file that runs from disk. `static/js/single.js` unpacks it."""

import base64
import gzip
import hashlib
import html
import io
import json
import re
import zipfile
from pathlib import PurePosixPath

from ishiban.cli.site import Files, meta_tag, replace_once

_NOT_PACKED = ("single.js", "boot.js", "browsers.js", "preview.js", ".css", ".png", ".svg")
_DYNAMIC_IMPORT = re.compile(r"(?<![\w.$`])import\(")


def single_file(files: Files) -> bytes:
    named = {PurePosixPath(path).name: content for path, content in files.items() if "/" in path}
    script = _packed_imports(named["boot.js"].decode())
    script = f"{named['single.js'].decode()}\n{script}"
    check, preview, style = (named[n].decode() for n in ("browsers.js", "preview.js", "style.css"))
    hashes = " ".join(map(_hash_source, (check, script, preview)))
    policy = (
        f"default-src 'none'; script-src {hashes} blob: data: 'wasm-unsafe-eval'; "
        f"worker-src blob:; style-src {_hash_source(style)}; img-src data: blob:; "
        "base-uri 'none'; form-action 'none'"
    )
    for relays in re.findall(r"connect-src 'self' ([^;]+)", files["index.html"].decode()):
        policy += f"; connect-src {relays}"
    icon = f'<link rel="icon" href="data:image/svg+xml;base64,{_base64(named["icon.svg"])}">'
    scripts = f"<script>{check}</script>\n<script>{script}</script>"
    head = f"{icon}\n{scripts}\n<style>{style}</style>\n</head>"
    licences = f"<template>{html.escape(files['licenses.txt'].decode())}</template>\n"
    pack = "".join(
        _packed(name, content) for name, content in named.items() if not name.endswith(_NOT_PACKED)
    )

    page = files["index.html"].decode()
    page = re.sub(r'<script src=".*/preview.js">', lambda _: f"<script>{preview}", page)
    page = re.sub(r"<link .*>\n|<script src=.*</script>\n", "", page)
    page = re.sub(r'default-src [^"]*', policy, page)
    page = re.sub(r'<meta name="ishiban-release" content="(.*)">', _as_single_file, page)
    page = replace_once(page, "</head>", head)
    return replace_once(page, "</body>", f"{pack}{licences}</body>").encode()


def _as_single_file(tag: re.Match[str]) -> str:
    release = json.loads(html.unescape(tag[1]))
    return meta_tag("ishiban-release", json.dumps({**release, "single_file": True}))


def _packed(name: str, content: bytes) -> str:
    if name.endswith((".js", ".mjs")):
        source = _packed_imports(content.decode())
        content = (_without_addresses(source) if name == "pyscript.js" else source).encode()
    elif name.endswith((".zip", ".whl")):
        content = _uncompressed(content)
    text = _base64(gzip.compress(content, mtime=0))
    return f'<script type="text/plain" data-packed="{name}">{text}</script>\n'


def _uncompressed(archive: bytes) -> bytes:
    """An archive shrinks more as a whole than member by member."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(archive)) as source, zipfile.ZipFile(buffer, "w") as target:
        for name in source.namelist():
            target.writestr(zipfile.ZipInfo(name), source.read(name))
    return buffer.getvalue()


def _packed_imports(source: str) -> str:
    # A module made from text has no address that others could be relative to.
    source = source.replace("import.meta", '({url:"file:///"})')
    return _DYNAMIC_IMPORT.sub("importPacked(", source)


def _without_addresses(pyscript: str) -> str:
    """Make PyScript pass its worker's source itself, and not derive a base from a blob's name."""
    pyscript = replace_once(pyscript, 'URL.createObjectURL(new Blob(["/*@*/"', '(String(["/*@*/"')
    return pyscript.replace('.replace(/^blob:/,"")', "")


def _hash_source(text: str) -> str:
    return f"'sha256-{_base64(hashlib.sha256(text.encode()).digest())}'"


def _base64(content: bytes) -> str:
    return base64.b64encode(content).decode()
