"""Makes the wheel carry the built site and the native kernels. Hatchling calls it."""

import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from packaging.tags import platform_tags


class WheelHook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        sys.path.insert(0, self.root)
        from tools.kernels import build_in_place
        from tools.site.assemble import EXPORTED, STATIC, write_archive
        from tools.toolchain.needs import require

        require()
        built = [*build_in_place(), write_archive()]
        build_data["artifacts"] += [Path(path).relative_to(self.root).as_posix() for path in built]
        if version != "editable":
            patterns = "locales/*", "openings/*", "puzzles/*", *EXPORTED
            read = (path for pattern in patterns for path in STATIC.glob(pattern))
            build_data["force_include"] |= {
                str(path): f"ishiban/static/{path.relative_to(STATIC).as_posix()}" for path in read
            }
        build_data["pure_python"] = False
        build_data["tag"] = f"cp311-abi3-{next(platform_tags())}"
