"""Typed Python that Cython compiles. It also runs interpreted, and imports nothing outside."""
