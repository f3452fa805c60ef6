"""Edgecut's illustrated rules."""

from ishiban.ui.board.descriptor import Figure, Section

RULEBOOK = (
    Section(
        "rules.edgecut.aim",
        "rules.edgecut.aim.text",
        (
            Figure("rules.edgecut.start", "edgecut-6"),
            Figure("rules.edgecut.path", "edgecut-6", "d5-e5 b4-b5 c1-c2 c3-d3 e2-f2"),
        ),
    ),
    Section(
        "rules.edgecut.turn",
        "rules.edgecut.turn.text",
        (
            Figure("rules.edgecut.crosscut", "edgecut-6", spotlight="c3 d3 c4 d4"),
            Figure("rules.edgecut.swapped", "edgecut-6", "c4-d4"),
        ),
    ),
    Section(
        "rules.edgecut.outward",
        "rules.edgecut.outward.text",
        (
            Figure("rules.edgecut.allowed", "edgecut-8", "c6-d6 c5-d5", spotlight="c5 d5 c6 d6"),
            Figure("rules.edgecut.refused", "edgecut-8", "c6-d6 c7-d7"),
        ),
    ),
    Section(
        "rules.edgecut.plan",
        "rules.edgecut.plan.text",
        (Figure("rules.edgecut.routes", "edgecut-8", "d4-e4 b5-b6 d6-e6 f2-f3", aids=True),),
    ),
    Section("rules.notation", "rules.edgecut.notation.text"),
    Section("rules.readings", "rules.edgecut.readings.text", listed=True),
    Section("rules.credit", "rules.edgecut.credit.text"),
)
