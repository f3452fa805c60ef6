"""Turning the views' SVG into a PNG file or an animated GIF."""

import asyncio
from binascii import a2b_base64
from collections.abc import Callable
from typing import Any

from js import Image, document, window
from pyodide.ffi import JsException, to_js

from ishiban.browser.libraries import load_library
from ishiban.browser.outlets import download
from ishiban.ui.core.events import Failed, News
from ishiban.ui.core.phrase import phrase
from ishiban.ui.sharing.pictures import Animated, DownloadGif, DownloadPng, StopGif

_PNG_WIDTH, _GIF_WIDTH = 1200, 640
_Send = Callable[[News], None]
_making: set[int] = set()


async def perform(effect: DownloadPng | DownloadGif | StopGif, send: _Send) -> None:
    if isinstance(effect, StopGif):
        _making.discard(effect.number)
        return
    try:
        await (_png(effect) if isinstance(effect, DownloadPng) else _gif(effect, send))
    except JsException:
        failed = Failed(phrase("pictures.failed"))
        send(failed if isinstance(effect, DownloadPng) else Animated(effect.number, None))


async def _png(picture: DownloadPng) -> None:
    canvas = document.createElement("canvas")
    await _paint(canvas, picture.svg, _PNG_WIDTH)
    png = a2b_base64(canvas.toDataURL("image/png").partition(",")[2])
    download(picture.name, "image/png", to_js(png))


async def _gif(animation: DownloadGif, send: _Send) -> None:
    _making.add(animation.number)
    gif, canvas = (await load_library("gifenc")).animation(), document.createElement("canvas")
    for index, delay in enumerate(animation.delays):
        context = await _paint(canvas, animation.frame(index), _GIF_WIDTH, animation.paper)
        gif.add(context.getImageData(0, 0, canvas.width, canvas.height), delay)
        send(Animated(animation.number, index / len(animation.delays)))
        await asyncio.sleep(0)
        if animation.number not in _making:
            return
    _making.discard(animation.number)
    download(animation.name, "image/gif", gif.finish())
    send(Animated(animation.number, 1))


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
