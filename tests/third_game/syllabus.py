from pathlib import Path

from ishiban.study.teaching.syllabus import Step, Syllabus, Task

SYLLABUS = Syllabus(
    basics=(Step("noughts.row", "noughts", "ww1/bb1/3 w", (Task("a3"),)),),
    further=(Step("noughts.block", "noughts", "w2/bb1/1w1 w", (Task("b3"),), tactical=False),),
    first_game="noughts",
    puzzles=str(Path(__file__).with_name("puzzles.txt")),
    themes=("fork",),
    first_boards=("noughts",),
)
