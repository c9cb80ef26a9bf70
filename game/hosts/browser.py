"""The game in a page, on Pyodide."""

import asyncio
import re
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager, suppress
from typing import Any

import js
import pygame
from pygame import Rect, Surface
from pyodide.ffi import JsException, create_proxy, to_js

from game.maze.formats import EXTENSIONS
from game.maze.packs import Pack
from game.ui.app import App
from game.ui.host import PAD, File, Host, Link, Origin, Typed
from game.ui.progress import MAX_EXPORT_BYTES

PREFIX = "treasure-maze/"
POLL_SECONDS = 0.5
MODIFIERS = "Control", "Meta", "Alt", "Shift"


class LocalStorage:
    def get(self, key: str) -> str | None:
        with _as_os_error():
            text = js.localStorage.getItem(PREFIX + key)
        return text if isinstance(text, str) else None

    def set(self, key: str, text: str | None) -> None:
        with _as_os_error():
            if text is None:
                js.localStorage.removeItem(PREFIX + key)
            else:
                js.localStorage.setItem(PREFIX + key, text)

    def names(self) -> list[str]:
        with _as_os_error():
            keys = js.Object.keys(js.localStorage)
        return [key.removeprefix(PREFIX) for key in keys if key.startswith(PREFIX)]


@contextmanager
def _as_os_error() -> Iterator[None]:
    """Storage that is blocked throws at any touch, or is null; storage that is full, on a write."""
    try:
        yield
    except (JsException, AttributeError) as error:
        raise OSError(str(error)) from None


class Browser(Host):
    def __init__(self, levels: str) -> None:
        super().__init__()
        pygame.display.init()
        self.storage = LocalStorage()
        self.pack = Pack.from_json(levels)
        self.place = js.location.pathname.removesuffix("index.html")
        self.site = (
            None
            if _is_loopback(js.location.hostname)
            else js.location.origin + js.location.pathname
        )
        self.touch = js.matchMedia("(pointer: coarse)").matches
        # The Gamepad API's standard layout, which SDL passes through as it is.
        self.pad = PAD | {9: "escape", 12: "up", 13: "down", 14: "left", 15: "right"}
        self._canvas, self._status, self._field, self._picker = (
            js.document.getElementById(name) for name in ("canvas", "status", "field", "picker")
        )
        self._keys: set[str] = set()
        self._size = 0, 0
        self._frame: asyncio.Future[None] | None = None
        self._on_frame = create_proxy(lambda _: self._frame and self._frame.set_result(None))
        self._tasks: set[asyncio.Task[None]] = set()
        self._listen()
        if self.pack.live:
            self._start(self._follow(levels))

    def window(self) -> tuple[Surface, float]:
        density = js.devicePixelRatio
        size = max(round(js.innerWidth * density), 1), max(round(js.innerHeight * density), 1)
        if size != self._size:
            self._size, self._surface = size, pygame.display.set_mode(size)
        return self._surface, density

    def events(self) -> list[pygame.Event]:
        return pygame.event.get()

    def present(self) -> None:
        pygame.display.flip()

    async def next_frame(self) -> None:
        self._frame = asyncio.get_running_loop().create_future()
        js.requestAnimationFrame(self._on_frame)
        await self._frame

    def announce(self, status: str, keys: set[str]) -> None:
        self._status.textContent, self._keys = status, keys
        js.document.body.dataset.state = "playing"

    def text_field(self, box: Rect | None, text: str = "", lines: int = 1) -> bool:
        field = self._field
        if box is None:
            field.hidden = True
            self._canvas.focus()
            return True
        for name, pixels in zip(("left", "top", "width", "height"), box, strict=True):
            field.style.setProperty(name, f"{pixels / js.devicePixelRatio}px")
        if field.hidden:
            field.value, field.rows, field.hidden = text, lines, False
            field.focus()
            field.select()
            field.scrollTop = 0
        return True

    def copy(self, app: App, text: str) -> None:
        # Unlike navigator.clipboard, this also works on plain http and in another site's iframe.
        self.text_field(Rect(0, 0, 1, 1), text)
        copied = js.document.execCommand("copy")
        self.text_field(None)
        app.tell(
            "Copied." if copied else "The browser refused. Select the text and copy it yourself."
        )

    def open_file(self, app: App) -> None:
        self._picker.accept, self._picker.value = ",".join([*EXTENSIONS, ".json"]), ""
        self._picker.click()

    def save_file(
        self,
        app: App,
        origin: Origin,
        content: Callable[[str], bytes],
        done: Callable[[Origin], None],
    ) -> None:
        link = js.document.createElement("a")
        options = to_js({"type": "application/octet-stream"}, dict_converter=js.Object.fromEntries)
        link.href = js.URL.createObjectURL(
            js.Blob.new(to_js([to_js(content(origin.name))]), options)
        )
        link.download = origin.name
        link.click()
        done(origin)

    def _listen(self) -> None:
        def on(
            target: Any, kind: str, handler: Callable[[Any], object], capture: bool = False
        ) -> None:
            target.addEventListener(kind, create_proxy(handler), capture)

        motion = js.matchMedia("(prefers-reduced-motion: reduce)")
        self.calm = motion.matches
        on(motion, "change", lambda event: setattr(self, "calm", event.matches))
        # These run before SDL's own, which would take every shortcut from the browser.
        on(js.window, "keydown", self._on_key, capture=True)
        on(
            js.window,
            "wheel",
            lambda event: event.ctrlKey and event.stopPropagation(),
            capture=True,
        )
        on(self._canvas, "pointerdown", lambda _: self._field.hidden and self._canvas.focus())
        on(self._canvas, "contextmenu", lambda event: event.preventDefault())
        on(self._field, "input", lambda _: self.news.append(Typed(self._field.value)))
        on(self._picker, "change", lambda _: self._receive(self._picker.files))
        on(js.window, "dragover", lambda event: event.preventDefault())
        on(js.window, "drop", self._on_drop)
        on(js.window, "hashchange", lambda _: self._take_link())
        self._take_link()

    def _on_key(self, event: Any) -> None:
        key: str = event.key
        command = event.ctrlKey or event.metaKey
        name = f"{'ctrl+' * command}{'shift+' * event.shiftKey}{key.lower()}"
        if not self._field.hidden and event.target != self._field and not command:
            self._field.focus()  # after a click beside it
        if event.target == self._field:
            if name in ("enter", "escape") and not event.isComposing:
                event.preventDefault()
                self.news.append(Typed(self._field.value, name))
            elif key == "Tab":  # Enter and Escape stand for the card's two buttons
                event.preventDefault()
        elif name in self._keys:
            event.preventDefault()
        elif key not in MODIFIERS and (
            command or event.altKey or name == "shift+tab" or key[1:].isdigit()
        ):
            event.stopPropagation()

    def _on_drop(self, event: Any) -> None:
        event.preventDefault()
        self._receive(event.dataTransfer.files)

    def _receive(self, files: Any) -> None:
        async def read(file: Any) -> None:
            data = await file.slice(0, MAX_EXPORT_BYTES + 1).arrayBuffer()
            self.news.append(File(file.name, data.to_bytes()))

        if files.length:
            self._start(read(files.item(0)))

    def _take_link(self) -> None:
        """Opens the address's level, and drops it from the address so that a reload resumes."""
        if (fragment := js.location.hash).startswith("#v"):
            self.news.append(Link(fragment))
            js.history.replaceState(None, "", js.location.pathname + js.location.search)

    async def _follow(self, levels: str) -> None:
        """Asks the local server, again and again, whether the designer's files have changed."""
        while True:
            await asyncio.sleep(POLL_SECONDS)
            with suppress(JsException):  # the server has stopped; it may be started again
                response = await js.fetch("levels.json")
                if response.ok and levels != (levels := await response.text()):
                    self.news.append(Pack.from_json(levels))

    def _start(self, work: Coroutine[None, None, None]) -> None:
        self._tasks.add(task := asyncio.ensure_future(work))
        task.add_done_callback(self._tasks.discard)


def _is_loopback(host: str) -> bool:
    return (
        host in ("", "localhost", "[::1]")
        or host.endswith(".localhost")
        or bool(re.fullmatch(r"127(\.\d+){3}", host))
    )


async def main(levels: str) -> None:
    """What the page calls, with the pack as JSON."""
    app = App(Browser(levels))
    warn = create_proxy(lambda event: app.progress.losing_drafts and event.preventDefault())
    js.window.addEventListener("beforeunload", warn)
    await app.run()
