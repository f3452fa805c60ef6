"""Every network that the loop trains."""

from tools.edgecut import subject as edgecut
from tools.training import yavalath

SUBJECTS = {subject.name: subject for subject in [*yavalath.SUBJECTS, edgecut.SUBJECT]}
