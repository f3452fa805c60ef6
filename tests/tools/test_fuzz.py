from dataclasses import replace

import pytest

from tools.fuzz import targets


@pytest.mark.parametrize("name", ["record", "foreign", "link", "packed", "save"])
def test_a_target_notices_a_writer_that_loses_moves(name, monkeypatch):
    target = targets.TARGETS[name]
    for seed in target.seeds:
        target.attempt(seed)

    def rootless(record, _node, write=targets.shared_fragment):
        return write(replace(record, nodes=(replace(record[0], children=()),)), 0)

    monkeypatch.setattr(targets, "shared_fragment", rootless)
    with pytest.raises(AssertionError):
        for seed in target.seeds:
            target.attempt(seed)
