"""Fingers, a mouse and eyes for the real board."""

from base64 import b64encode

from ishiban.ui.board.descriptor import surface_of
from tests.board_support import cell_named
from tests.browser.support import show_link

_WINDOW = """() => {
    const box = document.querySelector('.board-surface .field').getBoundingClientRect();
    const view = document.querySelector('.board-surface .window')?.getAttribute('viewBox');
    return [document.querySelector('main').dataset.rules, box.x, box.y, box.width, view];
}"""
_PIXELS = """async ([encoded, places]) => {
    const bytes = Uint8Array.from(atob(encoded), (char) => char.charCodeAt(0));
    const image = await createImageBitmap(new Blob([bytes]));
    const canvas = new OffscreenCanvas(image.width, image.height).getContext('2d');
    canvas.drawImage(image, 0, 0);
    return places.map(([x, y]) => [...canvas.getImageData(x, y, 1, 1).data]);
}"""


class Hands:
    def __init__(self, page):
        self.page = page
        self._devtools = page.context.new_cdp_session(page)

    def open(self, link):
        """Take in a link without a reload, and wait for its position."""
        fields = dict(field.split("=") for field in link.split("&"))
        moves = fields.get("moves", "").replace(",", " ")
        show_link(self.page, f"#{link}")
        self.page.wait_for_selector(f'main[data-rules="{fields["rules"]}"][data-moves="{moves}"]')

    def window(self):
        """Return the surface, the screen place of its corner, and a cell's width in pixels."""
        rules, x, y, width, view = self.page.evaluate(_WINDOW)
        surface = surface_of(rules, False)
        left, top, span, _ = map(float, view.split()) if view else (0, 0, surface.extent, 0)
        cell = width / span
        return surface, (x - left * cell, y - top * cell), cell

    def cell_width(self):
        return self.window()[2]

    def at(self, name, right=0.0, down=0.0):
        surface, (left, top), cell = self.window()
        x, y = surface.centre(cell_named(surface.game, name))
        return left + (x + right) * cell, top + (y + down) * cell

    def touch(self, kind, *places):
        """Send one touch event. `places` are the fingers still down, or for End the one lifted."""
        points = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(places)]
        event = {"type": f"touch{kind}", "touchPoints": points}
        self._devtools.send("Input.dispatchTouchEvent", event)

    def settle(self):
        self.page.evaluate(
            "() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
        )

    def tap(self, name):
        """Tap with a pause after it, so that the next tap is not the rest of a double tap."""
        self.page.touchscreen.tap(*self.at(name))
        self.page.wait_for_timeout(350)

    def double_tap(self, name):
        """Date the events, so that a busy machine cannot pull the two taps apart."""
        x, y = self.at(name)
        now = self.page.evaluate("Date.now() / 1000")
        for index, kind in enumerate(["touchStart", "touchEnd"] * 2):
            points = [] if index % 2 else [{"x": x, "y": y}]
            event = {"type": kind, "touchPoints": points, "timestamp": now + index * 0.05}
            self._devtools.send("Input.dispatchTouchEvent", event)
        self.page.wait_for_timeout(500)

    def force_dark(self):
        self._devtools.send("Emulation.setAutoDarkModeOverride", {"enabled": True})

    def greys(self, *places):
        """Return how light the screen is at each place, from 0 to 255."""
        shot = b64encode(self.page.screenshot(scale="css", animations="disabled")).decode()
        colours = self.page.evaluate(_PIXELS, [shot, [list(place) for place in places]])
        return [0.2126 * red + 0.7152 * green + 0.0722 * blue for red, green, blue, _ in colours]
