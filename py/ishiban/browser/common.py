"""Fetching the files of a screen when it is first shown."""

import asyncio

from ishiban import assets
from ishiban.browser.later import fetch_into
from ishiban.ui.common.loading import Fetch, Fetched
from ishiban.ui.core.effects import World, carries_out


@carries_out(Fetch)
async def _fetch(effect: Fetch, world: World) -> None:
    names = map(assets.site_name, effect.paths)
    await asyncio.gather(*(fetch_into(assets.sources, name) for name in names))
    world.send(Fetched(effect.paths))
