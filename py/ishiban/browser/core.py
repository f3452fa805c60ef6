"""The effects of `ui.core` that leave the page: files, the clipboard and sound."""

import re
from functools import cache
from typing import Any

from js import URL, File, document, navigator, window
from pyodide.ffi import JsException, to_js
from pyodide.ffi.wrappers import add_event_listener, set_timeout

from ishiban.ui.core.effects import Copy, Download, Sound, World, carries_out
from ishiban.ui.core.events import Failed, Told
from ishiban.ui.core.phrase import phrase

_IN_APP = r"\b(?:Line/|FBA[NV]/|Instagram)"
_TONES = {
    "move": ((0.0, 520, 0.07),),
    "end": ((0.0, 520, 0.07), (0.12, 660, 0.3), (0.26, 880, 0.5)),
    "loss": ((0.0, 520, 0.07), (0.14, 392, 0.3), (0.32, 294, 0.5)),
}
"""Each note's start, pitch and length."""


def download(name: str, media_type: str, content: Any) -> None:
    """`content` is text, or bytes on the JavaScript side.

    The browser inside a chat app drops downloads, so there the share sheet takes the file.
    """
    file = File.new(to_js([content]), name, type=media_type)
    files, in_app = to_js([file]), re.search(_IN_APP, navigator.userAgent)
    if in_app and hasattr(navigator, "canShare") and navigator.canShare(files=files):
        sheet = navigator.share(files=files)
        sheet.catch(lambda error: None if error.name == "AbortError" else _save(file))
    else:
        _save(file)


def _save(file: Any) -> None:
    anchor, url = document.createElement("a"), URL.createObjectURL(file)
    anchor.href, anchor.download = url, file.name
    anchor.click()
    set_timeout(lambda: URL.revokeObjectURL(url), 60_000)


async def copy(text: str) -> bool:
    try:
        await navigator.clipboard.writeText(text)
    except AttributeError:  # an insecure origin, as that of `ishiban --lan`, has only the old way

        def fill(event: Any) -> None:
            event.clipboardData.setData("text/plain", text)
            event.preventDefault()

        document.oncopy = fill
        copied, document.oncopy = bool(document.execCommand("copy")), None
        return copied
    except JsException:
        return False
    return True


@carries_out(Download)
def _download(file: Download, _: World) -> None:
    download(file.name, file.media_type, file.text)


@carries_out(Copy)
async def _copy(effect: Copy, world: World) -> None:
    done = await copy(effect.text)
    world.send(Told(phrase("share.copied")) if done else Failed(phrase("share.not_copied")))


@carries_out(Sound)
def _sound(sound: Sound, _: World) -> None:
    if not navigator.userActivation.hasBeenActive:
        return
    audio = _audio()
    for start, pitch, length in _TONES[sound.name]:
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
    """iOS suspends sound after a call or a lock, and lets only a tap or a key resume it."""
    audio = window.AudioContext.new()
    for kind in ("pointerup", "touchend", "keydown"):
        add_event_listener(document, kind, lambda _: audio.state == "running" or audio.resume())
    return audio
