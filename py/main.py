"""The page's entry point."""

from ishiban.browser import later
from ishiban.browser.page import Page

await later.prepare()  # type: ignore[top-level-await]  # noqa: F704
page = Page()
page.start()
