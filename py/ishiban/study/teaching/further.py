"""The lessons beyond the rules, as data for `lessons.Step`.

Each is a name, its rules, its position, and its tasks as answers and marked cells. The tests
derive the answers again.
"""

from typing import NamedTuple


class Ask(NamedTuple):
    answers: str
    """The right lines, parted by commas."""
    marked: str = ""


class Idea(NamedTuple):
    name: str
    rules: str
    setup: str
    asks: tuple[Ask, ...]
    tactical: bool = True
    aids: bool = False


_EVEN_OPENINGS = "c3 c5 e3 e7 g3 g5"

IDEAS = (
    Idea(
        "yavalath.poison",
        "yavalath",
        "5/2b3/3w3/3wb1w1/5b2b/8/4w2/6/5 w",
        (Ask("e7 f6"),),
    ),
    Idea(
        "yavalath.fork",
        "yavalath",
        "5/6/7/1b2w1w1/4wbb2/3b1w2/4w2/6/4b w",
        (Ask("d4 d6"), Ask("f5")),
    ),
    Idea(
        "yavalath.triangle",
        "yavalath",
        "b4/4b1/7/3w4/3ww4/8/7/6/2b2 w",
        (Ask("b2 c3", "c3"), Ask("b4 c4", "c4"), Ask("b1 b3", "b3"), Ask("c2 d3")),
    ),
    Idea(
        "yavalath.wide",
        "yavalath",
        "5/4b1/1b5/2w2w2/4b4/3w4/7/6/5 w",
        (Ask("g4 e4", "e4"), Ask("f5 e6")),
    ),
    Idea(
        "yavalath.quiet",
        "yavalath",
        "5/2b3/2wb3/3w4/5w3/4b3/7/6/5 w",
        (Ask("d6 d3", "d5"), Ask("d7 d5")),
        tactical=False,
    ),
    Idea(
        "yavalath.squeeze",
        "yavalath-compact",
        "wbwb/wbw1w/bwbbwb/wb1w1bb/1wbbww/1bbww/1w1b w",
        (Ask("e1 d5"),),
        aids=True,
    ),
    Idea(
        "yavalath.swap",
        "yavalath-swap",
        "5/6/7/8/4w4/8/7/6/5 b",
        (Ask("swap"),),
        tactical=False,
    ),
    Idea(
        "yavalath.opening",
        "yavalath-swap",
        "5/6/7/8/9/8/7/6/5 w",
        (Ask(_EVEN_OPENINGS.replace(" ", ","), _EVEN_OPENINGS),),
        tactical=False,
    ),
    Idea(
        "yavalath.trio",
        "yavalath-3p",
        "b4/6/7/3r4/1bww5/4r3/7/6/5 w",
        (Ask("e6 c6 e5", "e5"),),
        tactical=False,
    ),
    Idea(
        "edgecut.resolve",
        "edgecut-6",
        "6/5b/1w3w/1b4/4b1/2wbw1 b",
        (Ask("d4-e4", "d3 e3 d4 e4"),),
    ),
    Idea(
        "edgecut.race",
        "edgecut-6",
        "6/6/2bw2/4wb/b5/w1wb2 b",
        (Ask("b2-c2 b5-b6"), Ask("d5-e5,c6-d6")),
        aids=True,
    ),
    Idea(
        "edgecut.double",
        "edgecut-6",
        "6/4wb/6/3bw1/3wb1/2wb2 b",
        (Ask("c5-d5 e2-e3"), Ask("e2-f2")),
        aids=True,
    ),
    Idea(
        "edgecut.counter",
        "edgecut-6",
        "2b3/2w3/1wb3/1bw3/2bw2/6 b",
        (Ask("d5-e5 b3-b4"), Ask("a3-b3")),
    ),
    Idea(
        "edgecut.lock",
        "edgecut-6",
        "6/1bw3/b4w/w4b/b1b2w/w1w2b b",
        (Ask("b3-c3", "d2 d3"),),
    ),
    Idea(
        "edgecut.unlock",
        "edgecut-6",
        "3wb1/wb2wb/1wb2w/1bw2b/4b1/1bw1w1 b",
        (Ask("b4-c4", "b4 c4"), Ask("d4-e4 e5-f5"), Ask("b4-c4")),
        tactical=False,
    ),
    Idea(
        "edgecut.centre",
        "edgecut-6",
        "3w2/wbwb2/b5/6/2b1bw/wbw3 b",
        (Ask("b2-b3", "b2 b3"), Ask("c4-d4", "c3 d3 c4 d4")),
        tactical=False,
    ),
    Idea(
        "edgecut.sideways",
        "edgecut-26",
        "/".join(["26"] * 26) + " b",
        (Ask("m13-n13,m14-n14", "m13 n13 m14 n14"),),
        tactical=False,
    ),
    Idea(
        "edgecut.cut",
        "edgecut-26",
        "26/26/26/26/26/26/26/26/26/26/26/12wb12/26/12wb12/11wb1b11/14w11/12bw12/11b14/8b2w14/"
        "8w1w15/10b15/26/26/26/26/26 b",
        (Ask("m8-n8", "m7 n7 m8 n8 m9 n9"),),
        tactical=False,
        aids=True,
    ),
    Idea(
        "edgecut.route",
        "edgecut-26",
        "12b1b11/12w3w9/13wbwb9/26/14bw10/26/14b1b9/12wbwbw9/12bw2bw8/14w4b6/10b3b1bw1w6/"
        "8wbw1w1w11/8bw2b2wb9/13bw1wbw7/16b2wb5/17b1bw5/17w2bw4/18wb6/26/19bw5/17wb7/15bwbw1w5/"
        "15w2b1b5/17bw7/15wbw1w6/wb15b1b6 b",
        (Ask("r5-s5"),),
        tactical=False,
        aids=True,
    ),
)
