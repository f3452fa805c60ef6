"""Turning the views' SVG into a PNG file or an animated GIF."""

import asyncio
from binascii import a2b_base64
from typing import Any

from js import Image, document, window
from pyodide.ffi import JsException, to_js

from ishiban.browser.core import download
from ishiban.browser.libraries import load_library
from ishiban.ui.core.effects import World, carries_out
from ishiban.ui.core.events import Failed
from ishiban.ui.core.phrase import phrase
from ishiban.ui.sharing.pictures import Animated, DownloadGif, DownloadPng, StopGif

_PNG_WIDTH, _GIF_WIDTH = 1200, 640
_making: set[int] = set()


carries_out(StopGif)(lambda stop, _: _making.discard(stop.number))


@carries_out(DownloadPng)
async def _png(picture: DownloadPng, world: World) -> None:
    canvas = document.createElement("canvas")
    try:
        await _paint(canvas, picture.svg, _PNG_WIDTH)
        png = a2b_base64(canvas.toDataURL("image/png").partition(",")[2])
        download(picture.name, "image/png", to_js(png))
    except JsException:
        world.send(Failed(phrase("pictures.failed")))


@carries_out(DownloadGif)
async def _try_gif(animation: DownloadGif, world: World) -> None:
    try:
        await _gif(animation, world)
    except JsException:
        world.send(Animated(animation.number, None))


async def _gif(animation: DownloadGif, world: World) -> None:
    _making.add(animation.number)
    gif, canvas = (await load_library("gifenc")).animation(), document.createElement("canvas")
    for index, delay in enumerate(animation.delays):
        context = await _paint(canvas, animation.frame(index), _GIF_WIDTH, animation.paper)
        gif.add(context.getImageData(0, 0, canvas.width, canvas.height), delay)
        world.send(Animated(animation.number, index / len(animation.delays)))
        await asyncio.sleep(0)
        if animation.number not in _making:
            return
    _making.discard(animation.number)
    download(animation.name, "image/gif", gif.finish())
    world.send(Animated(animation.number, 1))


async def _paint(canvas: Any, svg: str, width: int, paper: str = "transparent") -> Any:
    image = Image.new()
    image.src = "data:image/svg+xml," + window.encodeURIComponent(svg)
    await image.decode()
    canvas.width, canvas.height = width, round(width * image.height / image.width)
    context = canvas.getContext("2d", willReadFrequently=True)
    context.fillStyle = paper
    context.fillRect(0, 0, canvas.width, canvas.height)
    context.drawImage(image, 0, 0, canvas.width, canvas.height)
    return context
