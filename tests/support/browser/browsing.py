"""Starting the game and playing it in Chromium, for tests, benchmarks and screenshots."""

import io
import os
import re
import shutil
import subprocess
from base64 import b64encode
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from math import dist
from threading import Thread

import pytest
from PIL import Image
from playwright.sync_api import expect, sync_playwright

from game.ui.pointers import DOUBLE_SLOP
from tests.support.commands import COMMAND

READY_FOR_NEXT_VISIT = (
    "async () => navigator.serviceWorker.controller && await caches.match(snapshot.key)"
)

ARROWS = {"U": "ArrowUp", "D": "ArrowDown", "L": "ArrowLeft", "R": "ArrowRight"}
DESKTOP = {"viewport": {"width": 1280, "height": 720}}
TOUCH = {"has_touch": True, "is_mobile": True, "device_scale_factor": 2}
PHONE = {"viewport": {"width": 390, "height": 844}, **TOUCH}
SIDEWAYS = {"viewport": {"width": 844, "height": 390}, **TOUCH}
PUBLIC_HOST = "maze.test"  # to Chromium, a name for loopback that the game takes for a real site

# Lets a test ask the running game where things are, so that it can press them as a player would.
EXPOSE_PYTHON = """
Object.defineProperty(globalThis, "_createPyodideModule", {
  set(create) { this.create ??= create; },
  get() { return this.create && (async (options) => (window.wasm = await this.create(options))); },
});
"""
AUDIO = "wasm.SDL2.audioContext"
# As Safari describes an iPad to a page. A worker's `navigator` is left as it is.
AS_AN_IPAD = """
Object.defineProperties(navigator, { platform: { value: "MacIntel" }, maxTouchPoints: { value: 5 } });
"""  # noqa: E501
# As Safari sends the key that ends a composition: after `compositionend`, with only this code.
END_COMPOSITION = """
for (const key of ["Enter", "Escape"])
  field.dispatchEvent(new KeyboardEvent("keydown", { key, code: key, keyCode: 229 }));
"""
DROP = """([name, content]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([Uint8Array.from(atob(content), (c) => c.charCodeAt())], name));
  canvas.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""
FIND_APP = """
import gc
from game.ui.app import App
app = next(thing for thing in gc.get_objects() if type(thing) is App)
"""


def launch_options(*flags):
    """For a Chromium that can reach only this machine."""
    path = (
        os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
    )
    rules = f"--host-resolver-rules=MAP {PUBLIC_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    return {"executable_path": path, "args": [rules, *flags]}


@contextmanager
def chromium(profile=None, flags=()):
    """Chromium; or with a profile's folder, a context in it."""
    with sync_playwright() as playwright:
        launch = (
            partial(playwright.chromium.launch_persistent_context, profile)
            if profile
            else playwright.chromium.launch
        )
        browser = launch(**launch_options(*flags))
        yield browser
        browser.close()


@contextmanager
def served(*arguments, command=COMMAND, **options):
    """Runs `treasure-maze`, and yields the address that it prints."""
    process = subprocess.Popen(
        [*command, *map(str, arguments), "--no-open", "--port", "0"],
        stdout=subprocess.PIPE,
        text=True,
        **options,
    )
    with process:
        try:
            yield re.search(r"http://\S+", process.stdout.readline())[0]
        finally:
            process.terminate()


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def static_host(folder):
    """Serves a folder as a plain web host does, and yields its address."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Quiet, directory=folder)) as server:
        Thread(target=server.serve_forever, args=[0.05]).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


class Player:
    """A person at a page with the game in it."""

    def __init__(self, context, url, wait=True, before=""):
        self.page = context.new_page()
        self.errors = []
        self._tapped = 0, 0
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on(
            "console", lambda line: "Traceback" in line.text and self.errors.append(line.text)
        )
        self.page.add_init_script(EXPOSE_PYTHON + before)
        self.page.goto(url)
        if wait:
            self.ready()

    def ready(self):
        self.page.wait_for_selector("body:not([data-state=loading])", timeout=60_000)
        assert self.page.get_attribute("body", "data-state") == "playing", self.status
        self.python(FIND_APP)

    def reload(self):
        self.page.bring_to_front()
        self.page.reload()
        self.ready()

    @property
    def status(self):
        return self.page.get_by_role("status").text_content()

    def sees(self, *texts):
        for text in texts:
            expect(self.page.get_by_role("status")).to_contain_text(text, timeout=20_000)

    def python(self, code):
        return self.page.evaluate("code => wasm.API.public_api.runPython(code)", code)

    def frames(self, count=2):
        for _ in range(count):
            self.page.evaluate("new Promise(requestAnimationFrame)")

    def press(self, *keys):
        self.page.bring_to_front()  # a tab behind another may get a frame a second
        for key in keys:
            self.page.keyboard.press(key)
        self.frames()

    def walk(self, moves):
        self.press(*(ARROWS[move] for move in moves))

    def button(self, label):
        """The middle of a button, in CSS pixels."""
        found = f"next(b for b in app.scene.buttons if b.action.label == {label!r}).rect"
        return self._css(f"app.context.canvas.pixels({found}).center")

    def cell(self, row, column):
        return self._css(f"app.scene.board.centre(({row}, {column}))")

    def click(self, *labels):
        self.page.bring_to_front()
        for label in labels:
            if self.python(f"any(action.label == {label!r} for action in app.scene.hidden)"):
                self.click("More")
            self.page.get_by_role("button", name=label, exact=True).first.focus()  # to scroll there
            self.frames()
            self.point(*self.button(label))

    def point(self, x, y):
        touch = self.page.evaluate("navigator.maxTouchPoints")
        if touch:
            if dist((x, y), self._tapped) <= 2 * DOUBLE_SLOP:
                self.wait_out_a_double_tap()
            self._tapped = x, y
            self.page.touchscreen.tap(x, y)
        else:
            self.page.mouse.click(x, y)
        self.frames()

    def type(self, text):
        self.page.get_by_role("textbox").fill(text)
        self.press("Enter")

    def drop(self, name, data):
        self.page.evaluate(DROP, [name, b64encode(data).decode()])

    def touch(self, *paths, end="touchEnd"):
        """Drags a finger along each path, all at once."""
        session = self.page.context.new_cdp_session(self.page)
        for index, points in enumerate(zip(*paths, strict=True)):
            fingers = [{"x": x, "y": y, "id": n} for n, (x, y) in enumerate(points)]
            kind = "touchMove" if index else "touchStart"
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
        session.send("Input.dispatchTouchEvent", {"type": end, "touchPoints": []})
        self.frames()

    def picture(self):
        self.frames()
        return Image.open(io.BytesIO(self.page.screenshot())).convert("RGB")

    def wait_out_a_double_tap(self):
        while self.python("app.controls.pointers.until_single"):
            self.frames()

    def _css(self, pixel):
        density = self.page.evaluate("devicePixelRatio")
        return [float(side) / density for side in self.python(f"'%f %f' % {pixel}").split()]


def wait_until_stored(player):
    for _ in range(300):
        if player.page.evaluate(f"({READY_FOR_NEXT_VISIT})().then(Boolean)"):
            return
        player.page.wait_for_timeout(100)
    pytest.fail("the site was not stored for the next visit")


def pressing(*keys):
    """Python that has the game in a page take some keys, with no wait for the browser's events."""
    presses = "; ".join(f"press(app.scene, {key!r})" for key in keys)
    return f"from game.ui.dispatch import press; {presses}"
