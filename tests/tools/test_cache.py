import pytest

from tools.toolchain.cache import cache_directory, cached


@pytest.fixture(autouse=True)
def empty_cache(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))


def test_a_product_is_made_again_only_if_the_content_changes(tmp_path):
    made = []
    for checkout, text in [("one", "x = 1"), ("two", "x = 1"), ("three", "x = 2")]:
        source = tmp_path / checkout / "module.py"
        source.parent.mkdir()
        source.write_text(text)
        cached("product", [source], lambda _, checkout=checkout: made.append(checkout))
    assert made == ["one", "three"]


def test_an_interrupted_build_leaves_nothing():
    def make(folder):
        (folder / "half").touch()
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        cached("product", [], make)
    assert not list(cache_directory().iterdir())


def test_of_two_builds_side_by_side_the_first_to_end_is_kept():
    def slow(folder):
        cached("product", [], lambda other: (other / "quick").touch())
        (folder / "slow").touch()

    assert [path.name for path in cached("product", [], slow).iterdir()] == ["quick"]
