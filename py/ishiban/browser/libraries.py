"""JavaScript libraries, fetched when first asked for. `static/js/libraries` has a file for each."""

from typing import Any

from pyscript import js_import, window

from ishiban.browser.offline import site


async def load_library(name: str) -> Any:
    """Return the module `static/js/libraries/NAME.js`. Raise `JsException` if it cannot be had."""
    address = window.URL.new(f"{site().folder}/lib-{name}.js", window.location.href).href
    (module,) = await js_import(address)
    return module
