"""The one loop that trains every network by self-play."""

import argparse
from importlib.util import find_spec


def need_torch(parser: argparse.ArgumentParser) -> None:
    if not find_spec("torch"):
        parser.exit(2, "training needs PyTorch: pip install -e '.[training]'\n")
