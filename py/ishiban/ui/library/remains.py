"""What can still be told of an entry that cannot be opened."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass

from ishiban.games.refusal import Refusal
from ishiban.records.model.limits import LONGEST_NAME
from ishiban.ui.core.effects import Effect, World, carries_out
from ishiban.ui.core.events import News
from ishiban.ui.core.keeping import Results
from ishiban.ui.core.state import Part, State


@dataclass(frozen=True, slots=True)
class Remains:
    name: str = ""
    rules: str = ""
    date: float | None = None

    @staticmethod
    def of(entry: str) -> "Remains":
        """Read the fields that a cut or newer entry still has. The first of each name is its own.

        >>> Remains.of('{"rules":"hex","updated":17.5,"name":"Cup \\\\u2605","mov')
        Remains(name='Cup ★', rules='hex', date=17.5)
        """
        head = re.split(r'"(?:players|remote)"\s*:', entry, maxsplit=1)[0]
        dates = re.findall(
            r'"(?:created|updated)"\s*:\s*([0-9]{1,10}(?:\.[0-9]+)?)(?![0-9])', entry
        )
        date = max(map(float, dates[:2]), default=None)
        with suppress(ValueError, RecursionError, AttributeError):
            name = json.loads(entry).get("name", "")
            head = json.dumps({"name": name})
        return Remains(_string(head, "name"), _string(entry, "rules"), date)


def _string(entry: str, field: str) -> str:
    found = re.search(rf'"{field}"\s*:\s*("(?:[^"\\]|\\.){{0,2000}}")', entry)
    with suppress(ValueError):
        text = str(json.loads(found[1])) if found else ""
        return text[:LONGEST_NAME].encode(errors="replace").decode()
    return ""


@dataclass(frozen=True, slots=True)
class Examine(Effect):
    ids: tuple[str, ...]


@carries_out(Examine)
def _examine(effect: Examine, world: World) -> Results:
    found = []
    for match_id in effect.ids:
        with suppress(Refusal):
            found.append((match_id, Remains.of(world.store.games.entry(match_id))))
    yield Examined(tuple(found))


@dataclass(frozen=True, slots=True)
class Examined(News, Part):
    entries: tuple[tuple[str, Remains], ...] = ()

    def applied(self, state: State) -> State:
        return state.keeping(self)
