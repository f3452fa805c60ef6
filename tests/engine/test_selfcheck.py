import pytest

from ishiban.engine.selfcheck import KNOWN, check
from ishiban.engine.service import Engine


@pytest.mark.parametrize("family", KNOWN)
def test_the_known_search_passes_and_a_search_that_is_a_little_off_fails(engine, family):
    check(engine, family)
    off = Engine(pool=8000)
    off.options = {"exploration": 0.1}
    with pytest.raises(ArithmeticError, match=family):
        check(off, family)
