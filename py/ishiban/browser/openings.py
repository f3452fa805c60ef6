"""Fetching a board's openings when the guide first shows it."""

import asyncio

from ishiban import assets
from ishiban.browser.later import fetch_into
from ishiban.ui.core.effects import World, carries_out
from ishiban.ui.openings.actions import Fetch, Fetched


@carries_out(Fetch)
async def _fetch(effect: Fetch, world: World) -> None:
    names = map(assets.site_name, effect.paths)
    await asyncio.gather(*(fetch_into(assets.sources, name) for name in names))
    world.send(Fetched(effect.paths, all(map(assets.is_on_hand, effect.paths))))
