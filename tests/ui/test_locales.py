"""Both languages have every string that the code asks for, and no other."""

import ast
import importlib
import json
import pkgutil
import re
import string

import pytest

from ishiban.assets import STATIC
from ishiban.games.refusal import Reason
from ishiban.ui.core.settings import CHOICES, LANGUAGES, SWITCHES
from ishiban.ui.core.words import words_for
from tools.toolchain import PACKAGE

# So that every family of refusals is defined.
for layer in ("records", "store", "study", "ui"):
    for module in pkgutil.walk_packages([str(PACKAGE / layer)], f"ishiban.{layer}."):
        importlib.import_module(module.name)
importlib.import_module("ishiban.engine.service")

KEY = re.compile(r"[a-z_]+(\.[\w-]+)+")
LESSON_STEP = re.compile(r"lesson\.(yavalath|edgecut)\.")
TEXTS = {language: words_for(language).texts for language in LANGUAGES}
KEYS = {key.removesuffix(".one") for key in TEXTS["en"]}
SOURCE = [
    node
    for layer in ("ui", "study", "browser")
    for path in (PACKAGE / layer).rglob("*.py")
    for node in ast.walk(ast.parse(path.read_text("utf-8")))
]
ERRORS = {
    f"error.{reason.name.lower()}": reason
    for family in Reason.__subclasses__()
    if family.__module__.split(".")[1] != "cli"
    for reason in family
}


def pattern_of(node):
    """Return what a string or f-string can say as a regular expression, if it looks like a key."""
    parts = node.values if isinstance(node, ast.JoinedStr) else [node]
    texts = [part.value if isinstance(part, ast.Constant) else None for part in parts]
    if not texts or not isinstance(texts[0], str) or not KEY.match(texts[0] + "x"):
        return None
    return "".join(r"[\w-]*" if text is None else re.escape(text) for text in texts)


def fields(text):
    return {name for _, name, _, _ in string.Formatter().parse(text) if name}


def test_the_languages_have_the_same_keys_and_values():
    assert TEXTS["en"].keys() == TEXTS["ja"].keys()
    differing = [key for key in KEYS if fields(TEXTS["en"][key]) != fields(TEXTS["ja"][key])]
    assert differing == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_key_stands_twice(language):
    files = (STATIC / "locales" / language).glob("*.json")
    keys = [k for f in files for k, _ in json.loads(f.read_text("utf-8"), object_pairs_hook=list)]
    assert sorted(keys) == sorted(set(keys))


def test_every_refusal_is_worded_with_its_own_details():
    assert {key for key in KEYS if key.startswith("error.")} == ERRORS.keys()
    assert [k for k, r in ERRORS.items() if not fields(TEXTS["en"][k]) <= fields(r.value)] == []


def test_no_string_is_missing():
    asked = {
        pattern_of(node.args[0])
        for node in SOURCE
        if isinstance(node, ast.Call) and node.args
        if getattr(node.func, "id", None) in ("words", "phrase")
    }
    asked |= {f"settings.{name}" for name in (*CHOICES, *SWITCHES)}
    assert [p for p in asked - {None} if not any(re.fullmatch(p, key) for key in KEYS)] == []


def test_no_string_is_unused():
    used = re.compile("|".join(filter(None, set(map(pattern_of, SOURCE)))))
    unused = {key for key in KEYS if not used.fullmatch(key)}
    # A lesson's keys are made of its steps' names; the lessons' tests hold those.
    assert sorted(key for key in unused if not LESSON_STEP.match(key)) == []
