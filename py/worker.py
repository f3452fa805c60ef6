"""The engine's web worker. PyScript lets the page call what `__export__` names."""

from pathlib import Path

import code_packs

for _pack in Path("/packs").iterdir():
    code_packs.add(_pack.read_bytes())
    _pack.unlink()

from ishiban.browser.engine_worker import EngineWorker  # noqa: E402

_worker = EngineWorker()
load, search, cancel = _worker.load, _worker.search, _worker.cancel

__export__ = ["load", "search", "cancel"]
