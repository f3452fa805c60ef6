"""JavaScript libraries, fetched when first asked for. `static/js/libraries` has a file for each."""

from typing import Any

from pyscript import js_import

from ishiban.browser.offline import site


async def load_library(name: str) -> Any:
    """Return the module `static/js/libraries/NAME.js`. Raise `JsException` if it cannot be had."""
    (module,) = await js_import(site().address_of(f"lib-{name}.js"))
    return module
