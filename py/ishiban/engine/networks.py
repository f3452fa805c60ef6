"""A name for the networks that are shipped, so that what they found can be told from others'."""

from hashlib import sha256
from pathlib import Path


def networks_name() -> str:
    files = sorted(Path(__file__).with_name("weights").glob("*.bin"))
    return sha256(b"".join(path.read_bytes() for path in files)).hexdigest()[:12]
