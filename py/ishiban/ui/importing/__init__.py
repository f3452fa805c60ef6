"""Games that come from outside: links, pasted records and logs, files, and moves copied by hand."""

from ishiban.ui.importing import actions, entry, offers, preview, report

__all__ = ["actions", "entry", "offers", "preview", "report"]
