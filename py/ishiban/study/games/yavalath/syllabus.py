"""The lessons of Yavalath, and how its puzzles are sorted."""

from ishiban.study.teaching.syllabus import Step, Syllabus, Task

_BASICS = (
    Step(
        "yavalath.three",
        "yavalath",
        "5/6/2b4/8/3ww4/8/4b2/6/5 w",
        (Task("e3, e6", "e3 e6"),),
        tactical=False,
    ),
    Step("yavalath.four", "yavalath", "5/6/2b4/8/2ww1w3/8/2b2b1/6/5 w", (Task("e5"),)),
    Step("yavalath.block", "yavalath", "5/6/2b4/3b1w2/2w6/4b3/2w4/6/5 w", (Task("e5"),)),
    Step(
        "yavalath.threat",
        "yavalath",
        "5/6/2b4/8/3ww4/8/4b2/6/5 w",
        (Task("e7 e6, e2 e3", "e4 e5"),),
    ),
    Step("yavalath.trap", "yavalath", "5/6/7/3b4/2ww5/4b3/7/6/5 w", (Task("e6 e5", "e5"),)),
    Step(
        "yavalath.chain",
        "yavalath",
        "5/6/5b1/3b4/2ww5/8/1b5/2w3/5 w",
        (
            Task("e6 e5", "e5"),
            Task("g4 f5"),
        ),
    ),
)

_FURTHER = (
    Step("yavalath.poison", "yavalath", "5/2b3/3w3/3wb1w1/5b2b/8/4w2/6/5 w", (Task("e7 f6"),)),
    Step(
        "yavalath.fork",
        "yavalath",
        "5/6/7/1b2w1w1/4wbb2/3b1w2/4w2/6/4b w",
        (
            Task("d4 d6"),
            Task("f5"),
        ),
    ),
    Step(
        "yavalath.triangle",
        "yavalath",
        "b4/4b1/7/3w4/3ww4/8/7/6/2b2 w",
        (
            Task("b2 c3", "c3"),
            Task("b4 c4", "c4"),
            Task("b1 b3", "b3"),
            Task("c2 d3"),
        ),
    ),
    Step(
        "yavalath.wide",
        "yavalath",
        "5/4b1/1b5/2w2w2/4b4/3w4/7/6/5 w",
        (
            Task("g4 e4", "e4"),
            Task("f5 e6"),
        ),
    ),
    Step(
        "yavalath.quiet",
        "yavalath",
        "5/2b3/2wb3/3w4/5w3/4b3/7/6/5 w",
        (
            Task("d6 d3", "d5"),
            Task("d7 d5"),
        ),
        tactical=False,
    ),
    Step(
        "yavalath.squeeze",
        "yavalath-compact",
        "wbwb/wbw1w/bwbbwb/wb1w1bb/1wbbww/1bbww/1w1b w",
        (Task("e1 d5"),),
        aids=True,
    ),
    Step(
        "yavalath.swap", "yavalath-swap", "5/6/7/8/4w4/8/7/6/5 b", (Task("swap"),), tactical=False
    ),
    Step(
        "yavalath.opening",
        "yavalath-swap",
        "5/6/7/8/9/8/7/6/5 w",
        (Task("c3, c5, e3, e7, g3, g5", "c3 c5 e3 e7 g3 g5"),),
        tactical=False,
    ),
    Step(
        "yavalath.trio",
        "yavalath-3p",
        "b4/6/7/3r4/1bww5/4r3/7/6/5 w",
        (Task("e6 c6 e5", "e5"),),
        tactical=False,
    ),
)

SYLLABUS = Syllabus(
    _BASICS,
    _FURTHER,
    first_game="yavalath",
    puzzles="puzzles/yavalath.txt",
    themes=("trap", "fork", "triangle", "chain", "counter", "quiet", "defence"),
    first_boards=("yavalath",),
    reminders={"yavalath-five": "puzzle.five"},
    openings="yavalath",
)
