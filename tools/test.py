"""Set up, build and run every test. Arguments go to pytest."""

import sys

from tools.toolchain.environment import become, prepare

if __name__ == "__main__":
    prepare(for_development=True)
    become("pytest", *sys.argv[1:])
