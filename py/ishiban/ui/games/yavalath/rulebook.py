"""Yavalath's illustrated rules."""

from ishiban.ui.board.descriptor import Figure, Section

_COMPACT = "yavalath-compact"
RULEBOOK = (
    Section(
        "rules.yavalath.aim",
        "rules.yavalath.aim.text",
        (
            Figure("rules.yavalath.four", _COMPACT, "d2 b2 d3 f4 d5 b4 d4"),
            Figure("rules.yavalath.three", _COMPACT, "d3 b2 d4 f4 d5"),
        ),
    ),
    Section(
        "rules.yavalath.force",
        "rules.yavalath.force.text",
        (
            Figure("rules.yavalath.threat", _COMPACT, "d2 b2 d3 f4 d5", advice="d4"),
            Figure("rules.yavalath.trapped", _COMPACT, "d2 b2 d3 c3 d5", advice="d4"),
        ),
    ),
    Section("rules.yavalath.boards", "rules.yavalath.boards.text", listed=True),
    Section("rules.yavalath.pie", "rules.yavalath.pie.text"),
    Section(
        "rules.yavalath.trio",
        "rules.yavalath.trio.text",
        (Figure("rules.yavalath.duty", f"{_COMPACT}-3p", "d2 b2 f2 d3 b4 f4 d5 g1", advice="d4"),),
    ),
    Section("rules.notation", "rules.yavalath.notation.text"),
    Section("rules.readings", "rules.yavalath.readings.text", listed=True),
    Section("rules.credit", "rules.yavalath.credit.text"),
)
