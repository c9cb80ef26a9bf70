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

from game.hosts.browser_fonts import BrowserFonts
from game.maze.formats import EXTENSIONS
from game.maze.packs import Pack
from game.session.exports import MAX_EXPORT_BYTES
from game.session.files import File
from game.ui.drawing.text import fall_back_on
from game.ui.host import PAD, Host, Link, Report, Stored, Transfers, Typed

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


class Downloads(Transfers):
    def __init__(self, picker: Any) -> None:
        self._picker = picker

    def pick(self) -> None:
        self._picker.accept = ",".join([*EXTENSIONS, ".json"])
        self._picker.value = ""  # so that picking the same file again is a change
        self._picker.click()

    def download(self, file: File) -> None:
        options = to_js({"type": "application/octet-stream"}, dict_converter=js.Object.fromEntries)
        link = js.document.createElement("a")
        link.href = js.URL.createObjectURL(js.Blob.new(to_js([to_js(file.data)]), options))
        link.download = file.name
        link.click()


class Browser(Host):
    def __init__(self, levels: str) -> None:
        super().__init__()
        pygame.display.init()
        fall_back_on(BrowserFonts())
        self.storage = LocalStorage()
        self.pack = Pack.from_json(levels)
        self.address = js.location.pathname.removesuffix("index.html")
        if not _is_loopback(js.location.hostname):
            self.site = js.location.origin + js.location.pathname
        self.touch = js.matchMedia("(pointer: coarse)").matches
        # The Gamepad API's standard layout, which SDL passes through as it is.
        self.pad = PAD | {9: "escape", 12: "up", 13: "down", 14: "left", 15: "right"}
        self._canvas, self._status, self._field, self._picker = (
            js.document.getElementById(name) for name in ("canvas", "status", "field", "picker")
        )
        self.files = Downloads(self._picker)
        self._report = Report("", frozenset(), work_at_risk=False)
        self._size = 0, 0
        self._frame: asyncio.Future[None] | None = None
        self._frame_callback = create_proxy(self._on_frame)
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
        js.requestAnimationFrame(self._frame_callback)
        await self._frame

    def report(self, report: Report) -> None:
        self._report = report
        self._status.textContent = report.status
        js.document.body.dataset.state = "playing"

    def show_text_field(self, box: Rect, text: str, lines: int) -> bool:
        field = self._field
        for name, pixels in zip(("left", "top", "width", "height"), box, strict=True):
            field.style.setProperty(name, f"{pixels / js.devicePixelRatio}px")
        if field.hidden:
            field.value, field.rows, field.hidden = text, lines, False
            field.focus()
            field.select()
            field.scrollTop = 0
        return True

    def hide_text_field(self) -> None:
        self._field.hidden = True
        self._canvas.focus()

    def copy(self, text: str) -> bool:
        # Unlike navigator.clipboard, this also works on plain http and in another site's iframe.
        self.show_text_field(Rect(0, 0, 1, 1), text, lines=1)
        copied: bool = js.document.execCommand("copy")
        self.hide_text_field()
        return copied

    def _listen(self) -> None:
        motion = js.matchMedia("(prefers-reduced-motion: reduce)")
        self._on_motion(motion)
        _on(motion, "change", self._on_motion)
        # These two run before SDL's own, which would take every shortcut from the browser.
        _on(js.window, "keydown", self._on_key, capture=True)
        _on(js.window, "wheel", self._on_wheel, capture=True)
        _on(self._canvas, "pointerdown", self._on_pointer)
        _on(self._canvas, "contextmenu", lambda event: event.preventDefault())
        _on(self._field, "input", lambda _: self.news.append(Typed(self._field.value)))
        _on(self._picker, "change", lambda _: self._receive(self._picker.files))
        _on(js.window, "dragover", lambda event: event.preventDefault())
        _on(js.window, "drop", self._on_drop)
        _on(js.window, "hashchange", lambda _: self._take_link())
        _on(js.window, "storage", self._on_storage)
        _on(js.window, "beforeunload", self._on_unload)
        self._take_link()

    def _on_frame(self, _: float) -> None:
        if self._frame:
            self._frame.set_result(None)

    def _on_motion(self, query: Any) -> None:
        self.calm = query.matches

    def _on_wheel(self, event: Any) -> None:
        if event.ctrlKey:  # the browser's own zoom
            event.stopPropagation()

    def _on_pointer(self, _: Any) -> None:
        if self._field.hidden:
            self._canvas.focus()

    def _on_storage(self, _: Any) -> None:
        # A hidden tab gets no frames, so word of many changes may wait for one.
        if not any(isinstance(news, Stored) for news in self.news):
            self.news.append(Stored())

    def _on_unload(self, event: Any) -> None:
        if self._report.work_at_risk:
            event.preventDefault()

    def _on_key(self, event: Any) -> None:
        command = event.ctrlKey or event.metaKey
        name = event.key.lower()
        if event.shiftKey:
            name = f"shift+{name}"
        if command:
            name = f"ctrl+{name}"
        if not self._field.hidden and event.target != self._field and not command:
            self._field.focus()  # after a click beside it
        if event.target == self._field:
            self._on_field_key(event, name)
        elif name in self._report.keys:
            event.preventDefault()
        elif event.key not in MODIFIERS:
            is_function_key = re.fullmatch(r"F\d+", event.key)
            if command or event.altKey or is_function_key or name == "shift+tab":
                event.stopPropagation()  # so SDL leaves it to the browser

    def _on_field_key(self, event: Any, name: str) -> None:
        if name in ("enter", "escape") and not event.isComposing:
            event.preventDefault()
            self.news.append(Typed(self._field.value, name))
        elif event.key == "Tab":  # Enter and Escape stand for the card's two buttons
            event.preventDefault()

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
                latest = await response.text() if response.ok else levels
                if latest != levels:
                    levels = latest
                    self.news.append(Pack.from_json(levels))

    def _start(self, work: Coroutine[None, None, None]) -> None:
        task = asyncio.ensure_future(work)
        self._tasks.add(task)  # the loop keeps only a weak reference
        task.add_done_callback(self._tasks.discard)


def _on(target: Any, kind: str, handler: Callable[[Any], object], capture: bool = False) -> None:
    target.addEventListener(kind, create_proxy(handler), capture)


def _is_loopback(host: str) -> bool:
    return (
        host in ("", "localhost", "[::1]")
        or host.endswith(".localhost")
        or bool(re.fullmatch(r"127(\.\d+){3}", host))
    )
