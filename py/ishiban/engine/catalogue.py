"""The engine's side of each family of games."""

from typing import Any

from ishiban.engine import edgecut, yavalath
from ishiban.engine.family import Family

FAMILIES: dict[str, Family[Any]] = {"yavalath": yavalath.FAMILY, "edgecut": edgecut.FAMILY}
