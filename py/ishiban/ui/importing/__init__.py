"""Games that come from outside: links, pasted records and logs, files, and moves copied by hand."""

MODULES = ("actions", "asking", "entry", "offers", "preview", "preview_view", "report")
