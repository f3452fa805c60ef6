from itertools import count

import pytest


@pytest.fixture(autouse=True)
def counted_clock(monkeypatch):
    """A search's seconds become a number of slices, which is the same on every machine."""
    monkeypatch.setattr("time.process_time", count(0, 0.01).__next__)
