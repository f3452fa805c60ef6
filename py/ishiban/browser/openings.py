"""Fetching a board's openings when the guide first shows it."""

import asyncio
from collections.abc import Callable

from ishiban import assets
from ishiban.browser.later import fetch_into
from ishiban.ui.openings.actions import Fetch, Fetched


async def perform(effect: Fetch, send: Callable[[Fetched], None]) -> None:
    names = map(assets.site_name, effect.paths)
    await asyncio.gather(*(fetch_into(assets.sources, name) for name in names))
    send(Fetched(effect.paths, all(map(assets.is_on_hand, effect.paths))))
