"""Reviews in IndexedDB. They can be computed again, so a failure here costs only time.

Each names the networks that made it, and is made again once others are shipped.
"""

import asyncio
from contextlib import suppress
from typing import Any

import js
from pyodide.ffi import JsException, create_proxy, to_js

from ishiban.browser.offline import site
from ishiban.ui.core.effects import World, carries_out
from ishiban.ui.review.api import FetchReview, KeepReview, ReviewFetched

_DATABASE, _STORE, _BY_TIME = "ishiban", "reviews", "kept"
_MOST = 500


async def _use(effect: FetchReview | KeepReview, world: World) -> None:
    with suppress(AttributeError, JsException, OSError):
        database = await _result(js.indexedDB.open(_DATABASE, 1))
        try:
            if isinstance(effect, KeepReview):
                await _keep(database, effect)
                return
            entry = await _result(_store(database, "readonly").get(effect.key))
            if getattr(entry, "networks", None) == site().networks:
                world.send(ReviewFetched(effect.key, str(entry.text)))
        finally:
            database.close()  # An open connection would hold up another tab's upgrade.


carries_out(FetchReview)(_use)
carries_out(KeepReview)(_use)


async def _keep(database: Any, review: KeepReview) -> None:
    entry = {"text": review.text, "networks": site().networks, _BY_TIME: js.Date.now()}
    store = _store(database, "readwrite")
    store.put(to_js(entry, dict_converter=js.Object.fromEntries), review.key)
    oldest_first = await _result(store.index(_BY_TIME).getAllKeys())
    for key in list(oldest_first)[:-_MOST]:
        _store(database, "readwrite").delete(key)


def _store(database: Any, mode: str) -> Any:
    return database.transaction(_STORE, mode).objectStore(_STORE)


async def _result(request: Any) -> Any:
    done: asyncio.Future[str] = asyncio.get_event_loop().create_future()

    def heard(event: Any) -> None:
        if event.type == "upgradeneeded":
            request.result.createObjectStore(_STORE).createIndex(_BY_TIME, _BY_TIME)
        else:
            done.set_result(event.type)

    request.onupgradeneeded = request.onsuccess = request.onerror = listener = create_proxy(heard)
    outcome = await done
    listener.destroy()
    if outcome != "success":
        raise OSError(request.error.name)
    return request.result
