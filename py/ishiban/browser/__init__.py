"""All that touches the browser: the DOM, storage, the address and the engine's worker."""
