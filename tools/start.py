"""Set up, build and open the app. Arguments go to the `ishiban` command."""

import sys

from tools.toolchain.environment import become, prepare

if __name__ == "__main__":
    prepare(for_development=False)
    become("ishiban", *sys.argv[1:])
