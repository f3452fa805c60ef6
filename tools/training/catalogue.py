"""Every network that the loop trains."""

from tools.training import yavalath

SUBJECTS = {subject.name: subject for subject in yavalath.SUBJECTS}
