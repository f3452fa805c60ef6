"""Write the site to a folder, for any static host."""

import re
import shutil
from pathlib import Path

from ishiban.cli.single_file import single_file
from ishiban.cli.site import BadCommand, load_site
from ishiban.games.refusal import Refusal

_RELEASE_FOLDER = re.compile(r"(app|runtime)-[0-9a-f]{12}")


def run(directory: Path, public_url: str, relays: list[str]) -> int:
    """Replace any earlier build in `directory`, and leave everything else there alone."""
    files = load_site(public_url, relays)
    files["ishiban.html"] = single_file(files)
    folders = {name.partition("/")[0] for name in files}
    try:
        # What is in folders goes first, so that a host never offers a page without its files.
        for name in sorted(files, key=lambda name: "/" not in name):
            path = directory / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(files[name])
        for path in directory.iterdir():
            if _RELEASE_FOLDER.fullmatch(path.name) and path.name not in folders:
                shutil.rmtree(path)
    except OSError as error:
        cause = error.strerror or str(error)
        raise Refusal(BadCommand.CANNOT_WRITE, path=str(directory), cause=cause) from None
    print(f"Wrote the site to {directory}, and the single file {directory / 'ishiban.html'}")
    return 0
