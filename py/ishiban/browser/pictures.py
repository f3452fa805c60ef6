"""A drawing as a PNG file."""

from js import Image, document, window

from ishiban.browser.outlets import follow
from ishiban.ui.sharing.actions import DownloadPng

_PNG_WIDTH = 1200


async def perform(effect: DownloadPng, _: object) -> None:
    image = Image.new()
    image.src = "data:image/svg+xml," + window.encodeURIComponent(effect.svg)
    await image.decode()
    canvas = document.createElement("canvas")
    canvas.width, canvas.height = _PNG_WIDTH, round(_PNG_WIDTH * image.height / image.width)
    canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height)
    follow(canvas.toDataURL("image/png"), effect.name)
