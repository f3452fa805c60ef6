"""Development tools. Run each from the root of the checkout, as `python -m tools.NAME`."""
