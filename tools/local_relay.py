"""A real Nostr relay on loopback, for the tests and the benchmark. It installs itself."""

import json
import os
import socket
import subprocess
import sys
import time
from pathlib import Path

import psutil

from tools.toolchain import BuildError, run
from tools.toolchain.cache import cached

_PACKAGE = "nostr-relay==1.14"
_CHECKS = ("is_not_too_large", "is_signed", "is_recent")


def _installed() -> Path:
    """The relay has many dependencies, so it is kept apart from the development tools."""

    def install(folder: Path) -> None:
        options = ("--quiet", "--disable-pip-version-check", "--no-warn-conflicts")
        run(sys.executable, "-m", "pip", "install", *options, "--target", folder, _PACKAGE)

    return cached("relay", [_PACKAGE, sys.version], install)


class LocalRelay:
    """Its events are kept in `folder`, so they outlast a restart."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self._port: int = probe.getsockname()[1]
        self.url = f"ws://127.0.0.1:{self._port}"
        self._process: subprocess.Popen[bytes] | None = None

    def start(self, refusing: bool = False) -> None:
        """Start it, or start it again. A relay that is `refusing` accepts no event."""
        self.stop()
        checks = ("is_certain_kind",) if refusing else _CHECKS
        settings = {
            "storage": {
                "sqlalchemy.url": "sqlite+aiosqlite:///events.sqlite3",
                "validators": [f"nostr_relay.validators.{check}" for check in checks],
            },
            "valid_kinds": [],
            "verification": {"nip05_verification": "disabled"},
            "authentication": {"enabled": False},
            "gunicorn": {"bind": f"127.0.0.1:{self._port}", "workers": 1},
        }
        (self._folder / "relay.yaml").write_text(json.dumps(settings))
        command = [sys.executable, "-S", "-c", "from nostr_relay.cli import main; main()"]
        log = self._folder / "relay.log"
        with log.open("ab") as output:
            self._process = subprocess.Popen(
                [*command, "-c", "relay.yaml", "serve", "--use-uvicorn"],
                cwd=self._folder,
                env={**os.environ, "PYTHONPATH": str(_installed())},
                stdout=output,
                stderr=output,
            )
        deadline = time.monotonic() + 120
        while self._process.poll() is None and time.monotonic() < deadline:
            with socket.socket() as probe:
                if not probe.connect_ex(("127.0.0.1", self._port)):
                    return
            time.sleep(0.1)
        self.stop()
        raise BuildError(f"the relay did not start:\n{log.read_text()}")

    def silence(self) -> None:
        """Keep its connections open, and answer nothing."""
        assert self._process
        psutil.Process(self._process.pid).suspend()

    def stop(self) -> None:
        if self._process:
            self._process.kill()
            self._process.wait()
            self._process = None
