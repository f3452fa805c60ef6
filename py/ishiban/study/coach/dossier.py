"""The folds over a ledger. Each is made when it is first wanted, and then only told what is new."""

from collections.abc import Mapping
from typing import Any, ClassVar, TypeVar

from ishiban.study.coach.claims import Claims
from ishiban.study.coach.deck import Deck
from ishiban.study.coach.facts import Result, facts_in
from ishiban.study.coach.form import Days, Form
from ishiban.study.coach.migration import migrated, old_keys
from ishiban.study.coach.results import Standings

_Fold = TypeVar("_Fold", Standings, Form, Days, Deck, Claims)


class Dossier:
    _latest: ClassVar["Dossier | None"] = None

    def __init__(self, lines: tuple[str, ...], progress: Mapping[str, int]) -> None:
        self._lines, self._progress, self._keys = lines, progress, old_keys(progress)
        self._folds: dict[type, tuple[Any, int]] = {}
        """Each with the number of lines that it has had."""

    @staticmethod
    def of(lines: tuple[str, ...], progress: Mapping[str, int]) -> "Dossier":
        """Return the last dossier if this ledger continues its own, or else a new one."""
        last = Dossier._latest
        if (
            last is None
            or not (lines is last._lines or lines[: len(last._lines)] == last._lines)
            or not (progress is last._progress or old_keys(progress) == last._keys)
        ):
            last = Dossier._latest = Dossier(lines, progress)
        last._lines, last._progress = lines, progress
        return last

    def __getitem__(self, kind: type[_Fold]) -> _Fold:
        if kind not in self._folds:
            self._folds[kind] = kind(), 0
            for fact in migrated(self._keys, *kind.FACTS):
                self._folds[kind][0].add(fact)
        fold, done = self._folds[kind]
        for fact in facts_in(self._lines[done:], kind.FACTS):
            fold.add(fact)
        self._folds[kind] = fold, len(self._lines)
        assert isinstance(fold, kind)
        return fold

    @property
    def has_results(self) -> bool:
        """This reads no further than the first."""
        return any(migrated(self._keys, Result)) or any(facts_in(self._lines, [Result]))
