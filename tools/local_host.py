"""A stand-in for a static host, for the tests and the benchmark."""

import threading

from ishiban.cli.serve import SiteServer
from ishiban.cli.site import Files


class LocalHost(SiteServer):
    """Serves `files` under a sub-path until stopped. They may be changed while it runs."""

    def __init__(self, files: Files) -> None:
        super().__init__(dict(files), port=0, prefix="/games/ishiban/")
        self.requested: list[str] = []
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def content(self, name: str) -> bytes | None:
        self.requested.append(name)
        return super().content(name)

    def path_of(self, ending: str) -> str:
        (path,) = (path for path in self.files if path.endswith(ending))
        return path

    def stop(self) -> None:
        self.shutdown()
        self.server_close()
