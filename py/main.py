"""The page's entry point."""

from ishiban.browser.page import Page

page = Page()
page.start()
