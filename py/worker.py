"""The engine's web worker. PyScript lets the page call what `__export__` names."""

from ishiban.browser.engine_worker import EngineWorker

_worker = EngineWorker()
load, search, cancel = _worker.load, _worker.search, _worker.cancel

__export__ = ["load", "search", "cancel"]
