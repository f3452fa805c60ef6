"""The page, a folder a feature. None of it touches the browser, so all of it runs in tests."""
