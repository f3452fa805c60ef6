"""The engine's side of each family of games."""

from ishiban.engine import edgecut, yavalath
from ishiban.engine.family import Family

FAMILIES: dict[str, Family] = {"yavalath": yavalath.FAMILY, "edgecut": edgecut.FAMILY}
