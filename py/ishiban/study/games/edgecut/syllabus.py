"""The lessons of Edgecut, and how its puzzles are sorted."""

from ishiban.study.teaching.syllabus import Step, Syllabus, Task

_BASICS = (
    Step(
        "edgecut.crosscut",
        "edgecut-6",
        "6/6/6/6/6/6 b",
        (Task("c3-d3, c3-c4, d3-d4, c4-d4", "c3 d3 c4 d4"),),
        tactical=False,
    ),
    Step(
        "edgecut.inward",
        "edgecut-6",
        "bwb1b1/2wbw1/b2wb1/w3w1/bwbwbw/2wb2 b",
        (Task("d4-e4", "d4 e4"),),
        tactical=False,
    ),
    Step(
        "edgecut.outward",
        "edgecut-6",
        "bwb1b1/2wbw1/b2wb1/w3w1/bwbwbw/2wb2 b",
        (Task("e4-e5, d5-e5", "d4 e4 d5 e5"),),
        tactical=False,
    ),
    Step(
        "edgecut.join", "edgecut-6", "1wb2w/1b3b/b1bw1w/5b/1wb2w/w1w2b b", (Task("d1-e1, e2-e3"),)
    ),
    Step(
        "edgecut.defend",
        "edgecut-6",
        "1wb1b1/1bw1wb/bw4/3b2/b2w1w/w2bw1 b",
        (Task("b1-c1, b3-c3", "b2 b3"),),
    ),
    Step(
        "edgecut.fork",
        "edgecut-8",
        "1w2b1b1/1b6/bwbwbwbw/4w3/1w2b2w/w1w4b/bw2bw1w/1b2wb1b b",
        (
            Task("g3-g4 c2-d2", "c1 d1 e1 f1"),
            Task("e1-f1"),
        ),
    ),
)

_FURTHER = (
    Step(
        "edgecut.resolve", "edgecut-6", "6/5b/1w3w/1b4/4b1/2wbw1 b", (Task("d4-e4", "d3 e3 d4 e4"),)
    ),
    Step(
        "edgecut.race",
        "edgecut-6",
        "6/6/2bw2/4wb/b5/w1wb2 b",
        (
            Task("b2-c2 b5-b6"),
            Task("d5-e5, c6-d6"),
        ),
        aids=True,
    ),
    Step(
        "edgecut.double",
        "edgecut-6",
        "6/4wb/6/3bw1/3wb1/2wb2 b",
        (
            Task("c5-d5 e2-e3"),
            Task("e2-f2"),
        ),
        aids=True,
    ),
    Step(
        "edgecut.counter",
        "edgecut-6",
        "2b3/2w3/1wb3/1bw3/2bw2/6 b",
        (
            Task("d5-e5 b3-b4"),
            Task("a3-b3"),
        ),
    ),
    Step("edgecut.lock", "edgecut-6", "6/1bw3/b4w/w4b/b1b2w/w1w2b b", (Task("b3-c3", "d2 d3"),)),
    Step(
        "edgecut.unlock",
        "edgecut-6",
        "3wb1/wb2wb/1wb2w/1bw2b/4b1/1bw1w1 b",
        (
            Task("b4-c4", "b4 c4"),
            Task("d4-e4 e5-f5"),
            Task("b4-c4"),
        ),
        tactical=False,
    ),
    Step(
        "edgecut.centre",
        "edgecut-6",
        "3w2/wbwb2/b5/6/2b1bw/wbw3 b",
        (
            Task("b2-b3", "b2 b3"),
            Task("c4-d4", "c3 d3 c4 d4"),
        ),
        tactical=False,
    ),
    Step(
        "edgecut.sideways",
        "edgecut-26",
        "/".join(["26"] * 26) + " b",
        (Task("m13-n13, m14-n14", "m13 n13 m14 n14"),),
        tactical=False,
    ),
    Step(
        "edgecut.cut",
        "edgecut-26",
        "26/26/26/26/26/26/26/26/26/26/26/12wb12/26/12wb12/11wb1b11/14w11/12bw12/11b14/"
        "8b2w14/8w1w15/10b15/26/26/26/26/26 b",
        (Task("m8-n8", "m7 n7 m8 n8 m9 n9"),),
        tactical=False,
        aids=True,
    ),
    Step(
        "edgecut.route",
        "edgecut-26",
        "12b1b11/12w3w9/13wbwb9/26/14bw10/26/14b1b9/12wbwbw9/12bw2bw8/14w4b6/10b3b1bw1w6/"
        "8wbw1w1w11/8bw2b2wb9/13bw1wbw7/16b2wb5/17b1bw5/17w2bw4/18wb6/26/19bw5/17wb7/15bwbw1w5/"
        "15w2b1b5/17bw7/15wbw1w6/wb15b1b6 b",
        (Task("r5-s5"),),
        tactical=False,
        aids=True,
    ),
)

SYLLABUS = Syllabus(
    _BASICS,
    _FURTHER,
    first_game="edgecut-8",
    puzzles="puzzles/edgecut.txt",
    themes=("finish", "fork", "double", "race", "bridge", "unlock", "lock", "quiet", "defence"),
    first_boards=("edgecut-6", "edgecut-8"),
    openings="edgecut-26",
    strategy="puzzles/edgecut-26",
)
