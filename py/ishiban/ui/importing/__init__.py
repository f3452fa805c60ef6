"""Games that come from outside: links, pasted records and logs, files, and moves copied by hand."""

MODULES = ("actions", "entry", "offers", "preview", "report")
