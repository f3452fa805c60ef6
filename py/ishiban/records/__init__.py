"""The game tree and its text, link and save formats.

Patterns here are kept as strings for `re` to compile when first used, as the page imports these
modules at every start and seldom reads a record.
"""
