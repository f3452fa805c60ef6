"""What leaves the page for the user's device: files, the clipboard and sound."""

from functools import cache
from typing import Any

from js import URL, Blob, document, navigator, window
from pyodide.ffi import JsException, to_js
from pyodide.ffi.wrappers import set_timeout

_TONES = {
    "move": ((0.0, 520, 0.07),),
    "end": ((0.0, 520, 0.07), (0.12, 660, 0.3), (0.26, 880, 0.5)),
    "loss": ((0.0, 520, 0.07), (0.14, 392, 0.3), (0.32, 294, 0.5)),
}
"""Each note's start, pitch and length."""


def download(name: str, media_type: str, content: Any) -> None:
    """`content` is text, or bytes on the JavaScript side."""
    url = URL.createObjectURL(Blob.new(to_js([content]), type=media_type))
    follow(url, name)
    set_timeout(lambda: URL.revokeObjectURL(url), 60_000)


def follow(url: str, name: str) -> None:
    anchor = document.createElement("a")
    anchor.href, anchor.download = url, name
    anchor.click()


async def copy(text: str) -> bool:
    try:
        await navigator.clipboard.writeText(text)
    except (AttributeError, JsException):
        return False
    return True


def sound(name: str) -> None:
    if not navigator.userActivation.hasBeenActive:
        return
    audio = _audio()
    if audio.state != "running":
        audio.resume()
    for start, pitch, length in _TONES[name]:
        at = audio.currentTime + start
        tone, volume = audio.createOscillator(), audio.createGain()
        tone.type = "triangle"
        tone.frequency.value = pitch
        volume.gain.setValueAtTime(0.25, at)
        volume.gain.exponentialRampToValueAtTime(0.001, at + length)
        tone.connect(volume).connect(audio.destination)
        tone.start(at)
        tone.stop(at + length)


@cache
def _audio() -> Any:
    return window.AudioContext.new()
