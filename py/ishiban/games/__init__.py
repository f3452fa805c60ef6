"""The rules: one protocol, one module a game, and the catalogue of rules names."""
