import sys

from tools.site.assemble import write_archive
from tools.toolchain import BuildError

try:
    print(write_archive())
except BuildError as error:
    sys.exit(str(error))
