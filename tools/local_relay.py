"""Two implementations of a Nostr relay on loopback, and `ishiban --lan`, each as a process."""

import asyncio
import json
import os
import socket
import subprocess
import sys
import time
from pathlib import Path

import nostr_sdk as nostr
import psutil

from tools.toolchain import ROOT, BuildError, run
from tools.toolchain.cache import cached

_PACKAGE = "nostr-relay==1.14"
_CHECKS = ("is_not_too_large", "is_signed", "is_recent")


class _Server:
    """Its events are kept in `folder`, so they outlast a restart."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port: int = probe.getsockname()[1]
        self.url = f"ws://127.0.0.1:{self.port}"
        self._process: subprocess.Popen[bytes] | None = None

    def _launch(self, *arguments: str, **environment: str) -> None:
        self.stop()
        log = self._folder / "server.log"
        with log.open("ab") as output:
            self._process = subprocess.Popen(
                [sys.executable, *arguments],
                cwd=self._folder,
                env={**os.environ, "PYTHONPATH": f"{ROOT}{os.pathsep}{ROOT / 'py'}", **environment},
                stdout=output,
                stderr=output,
            )
        deadline = time.monotonic() + 120
        while self._process.poll() is None and time.monotonic() < deadline:
            with socket.socket() as probe:
                if not probe.connect_ex(("127.0.0.1", self.port)):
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


class PythonRelay(_Server):
    """`nostr-relay`, which installs itself."""

    def start(self, refusing: bool = False, per_minute: int = 1000) -> None:
        """Start it, or start it again. It takes so many events from all its clients together."""
        checks = ("is_certain_kind",) if refusing else _CHECKS
        settings = {
            "storage": {
                "sqlalchemy.url": "sqlite+aiosqlite:///events.sqlite3",
                "validators": [f"nostr_relay.validators.{check}" for check in checks],
            },
            "valid_kinds": [],
            "rate_limits": {"ip": {"EVENT": f"{per_minute}/minute"}},
            "verification": {"nip05_verification": "disabled"},
            "authentication": {"enabled": False},
            "gunicorn": {"bind": f"127.0.0.1:{self.port}", "workers": 1},
        }
        (self._folder / "relay.yaml").write_text(json.dumps(settings))
        command = ("-S", "-c", "from nostr_relay.cli import main; main()", "-c", "relay.yaml")
        self._launch(*command, "serve", "--use-uvicorn", PYTHONPATH=str(_installed()))


class RustRelay(_Server):
    """rust-nostr's, which here demands NIP-42 and takes 8 events a minute from a connection."""

    def start(self) -> None:
        self._launch("-m", __name__, str(self.port))


class Room(_Server):
    """It serves the site that was last built."""

    def start(self) -> None:
        options = ("--lan", "127.0.0.1", "--port", str(self.port), "--no-browser")
        homes = dict.fromkeys(("HOME", "XDG_STATE_HOME"), str(self._folder))
        self._launch("-m", "ishiban", *options, **homes)


def _installed() -> Path:
    """The relay has many dependencies, so it is kept apart from the development tools."""

    def install(folder: Path) -> None:
        options = ("--quiet", "--disable-pip-version-check", "--no-warn-conflicts")
        run(sys.executable, "-m", "pip", "install", *options, "--target", folder, _PACKAGE)

    return cached("relay", [_PACKAGE, sys.version], install)


async def _serve_rust(port: int) -> None:
    members = nostr.LocalRelayBuilderNip42(mode=nostr.LocalRelayBuilderNip42Mode.BOTH)
    builder = nostr.LocalRelayBuilder().addr("127.0.0.1").port(port).nip42(members)
    relay = builder.rate_limit(nostr.RateLimit(max_reqs=8, notes_per_minute=8)).build()
    await relay.run()
    await asyncio.Event().wait()


if __name__ == "__main__":
    asyncio.run(_serve_rust(int(sys.argv[1])))
