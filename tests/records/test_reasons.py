import json
from pathlib import Path
from string import Formatter

import pytest

from ishiban.games import refusal
from ishiban.records.model import reasons

REASONS = [
    member
    for family in refusal.Reason.__subclasses__()
    if family.__module__ in (refusal.__name__, reasons.__name__)
    for member in family
]


def blanks(sentence):
    return {name for _, name, _, _ in Formatter().parse(sentence) if name}


@pytest.mark.parametrize("language", ["en", "ja"])
def test_every_reason_has_one_sentence_with_its_details(language):
    path = Path(__file__).parents[2] / "static" / "locales" / language / "errors.json"
    sentences = json.loads(path.read_text(encoding="utf-8"))
    wanted = {f"error.{reason.name.lower()}": blanks(reason.value) for reason in REASONS}
    assert len(wanted) == len(REASONS)
    assert {key: blanks(sentence) for key, sentence in sentences.items()} == wanted
