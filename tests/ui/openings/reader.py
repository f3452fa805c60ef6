"""A tab on the opening guide."""

import re
from dataclasses import replace

from ishiban.study.openings.values import WIN
from ishiban.ui.common.exercise import PAUSE_SECONDS
from ishiban.ui.core.events import Tick
from tests.ui.pupil import Pupil, engine


class Reader(Pupil):
    """The engine's time limits become node limits, so that no result depends on the machine."""

    def wait(self):
        while True:
            if getattr(self.screen, "due", None) is not None:
                self.now += PAUSE_SECONDS
                self.send(Tick())
            elif self.requests:
                nodes = 300_000 if self.screen.here.proven == WIN else 1000
                self.send(engine().solve(replace(self.request, seconds=None, nodes=nodes)))
            else:
                return self

    @property
    def verdicts(self):
        return dict(re.findall(r'data-cell="(\w+)" data-verdict="(\w+)"', self.html))

    def cells(self, verdict):
        return {cell for cell, each in self.verdicts.items() if each == verdict}
