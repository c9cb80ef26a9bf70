"""The browser host, which connects the game to the page's canvas, input, storage and files."""

import asyncio
import re
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any

import js
import pygame
from pygame import Rect, Surface
from pyodide.ffi import JsException, create_proxy, to_js

from game.hosts.browser.audio import keep_sound_running
from game.hosts.browser.events import Inbox, on
from game.hosts.browser.focus import PageFocus
from game.hosts.browser.fonts import BrowserFonts
from game.hosts.browser.history import History
from game.hosts.browser.keyboard import Keyboard
from game.hosts.browser.pointing import Pointing
from game.hosts.browser.storage import LocalStorage
from game.hosts.pads import Pads
from game.maze.packs import Pack
from game.session.files import File
from game.session.store.exports import MAX_EXPORT_BYTES
from game.ui.drawing.text import set_fallback_fonts
from game.ui.host import Fetch, Host, Input, Part, Publishing, Report, Stored, Transfers, Typed

POLL_SECONDS = 0.5
# The rest of the Gamepad API's standard layout, which SDL passes through as it is.
PAD_BUTTONS = {9: "escape", 12: "up", 13: "down", 14: "left", 15: "right"}


class Downloads(Transfers):
    def __init__(self, picker: Any) -> None:
        self._picker = picker

    def pick(self) -> None:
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
        set_fallback_fonts(BrowserFonts())
        self.storage = LocalStorage()
        self.pack = Pack.from_json(levels)
        pygame.display.set_caption(self.pack.info.game_title)  # SDL makes it the page's title
        self.address = js.location.pathname.removesuffix("index.html")
        if not _is_loopback(js.location.hostname):
            self.site = js.location.origin + js.location.pathname
        self.touch = js.matchMedia("(pointer: coarse)").matches
        self.parts = dict.fromkeys(Part, Fetch.NOT_BEGUN)
        self._status = js.document.getElementById("status")
        self._picker = js.document.getElementById("picker")
        self.files = Downloads(self._picker)
        self._inbox = Inbox(lambda: self.run_frame())
        self._focus = PageFocus(self._inbox)
        self._keyboard = Keyboard(self._inbox, self._focus, self._on_typed)
        self._pointing = Pointing(self._inbox, self._focus)
        self._history = History(self._inbox, self.incoming.append)
        self._pads = Pads(PAD_BUTTONS) if _allows_gamepads() else None
        self._work_at_risk = False
        self._size = 0, 0
        self._frame: asyncio.Future[None] | None = None
        self._frame_callback = create_proxy(self._on_frame)
        self._tasks: set[asyncio.Task[None]] = set()
        self._listen()
        keep_sound_running()
        if self.pack.live:
            self._start(self._poll_levels(levels))

    def window(self) -> tuple[Surface, float]:
        density = js.devicePixelRatio
        size = max(round(js.innerWidth * density), 1), max(round(js.innerHeight * density), 1)
        if size != self._size:
            self._size, self._surface = size, pygame.display.set_mode(size)
        return self._surface, density

    def events(self) -> list[Input]:
        """Only a gamepad's input is taken from SDL, which knows nothing of the buttons."""
        events = self._inbox.take()
        for event in pygame.event.get():
            if self._pads:
                events += self._pads.read(event)
        return events

    def present(self) -> None:
        pygame.display.flip()

    async def next_frame(self) -> None:
        self._frame = asyncio.get_running_loop().create_future()
        js.requestAnimationFrame(self._frame_callback)
        await self._frame

    def report(self, report: Report) -> None:
        self._work_at_risk = report.work_at_risk
        self._keyboard.shortcuts = report.keys
        self._focus.show(report.controls, report.focus, js.devicePixelRatio)
        self._history.ensure_depth(report.depth)
        if self._status.textContent != report.status:  # or a screen reader may read it out again
            self._status.textContent = report.status
        js.document.body.dataset.state = "playing"

    def fetch(self, part: Part) -> None:
        async def fetch() -> None:
            try:
                await js.fetchPart(part.value)
            except JsException:
                if self.parts[part] is not Fetch.DONE:  # by a later try, while this one stalled
                    self.parts[part] = Fetch.FAILED
            else:
                self.parts[part] = Fetch.DONE

        if self.parts[part] is not Fetch.DONE:
            self.parts[part] = Fetch.UNDER_WAY
            self._start(fetch())

    def publish(self, pack: Pack) -> Publishing:
        from game.hosts.browser import publishing  # which is fetched with the code for packs

        return publishing.publish(pack)

    def show_text_field(self, box: Rect, text: str, lines: int) -> bool:
        self._focus.show_field(box, text, lines)
        return True

    def hide_text_field(self) -> None:
        self._focus.hide_field()

    def copy(self, text: str) -> bool:
        # Unlike navigator.clipboard, this also works on plain http and in another site's iframe.
        self.show_text_field(Rect(0, 0, 1, 1), text, lines=1)
        copied: bool = js.document.execCommand("copy")
        self.hide_text_field()
        return copied

    def _listen(self) -> None:
        motion = js.matchMedia("(prefers-reduced-motion: reduce)")
        self._on_motion(motion)
        on(motion, "change", self._on_motion)
        on(self._picker, "change", lambda _: self._receive(self._picker.files))
        on(js.window, "dragover", lambda event: event.preventDefault())
        on(js.window, "drop", self._on_drop)
        on(js.window, "blur", lambda _: self._inbox.put(pygame.Event(pygame.WINDOWFOCUSLOST)))
        on(js.window, "storage", self._on_storage)
        on(js.window, "beforeunload", self._on_unload)

    def _on_frame(self, _: float) -> None:
        if self._frame:
            self._frame.set_result(None)

    def _on_motion(self, query: Any) -> None:
        self.prefers_less_motion = query.matches

    def _on_typed(self, typed: Typed) -> None:
        self.incoming.append(typed)
        if typed.key:
            self.run_frame()

    def _on_storage(self, _: Any) -> None:
        # A hidden tab gets no frames, so many changes may come before one, and one sync will do.
        if not any(isinstance(item, Stored) for item in self.incoming):
            self.incoming.append(Stored())

    def _on_unload(self, event: Any) -> None:
        if self._work_at_risk:
            event.preventDefault()

    def _on_drop(self, event: Any) -> None:
        event.preventDefault()
        self._receive(event.dataTransfer.files)

    def _receive(self, files: Any) -> None:
        async def read(file: Any) -> None:
            data = await file.slice(0, MAX_EXPORT_BYTES + 1).arrayBuffer()
            self.incoming.append(File(file.name, data.to_bytes()))

        if files.length:
            self._start(read(files.item(0)))

    async def _poll_levels(self, levels: str) -> None:
        """Passes on the pack whenever the local server has a new version of it."""
        while True:
            await asyncio.sleep(POLL_SECONDS)
            with suppress(JsException):  # the server has stopped; it may be started again
                response = await js.fetch("levels.json")
                latest = await response.text() if response.ok else levels
                if latest != levels:
                    levels = latest
                    self.pack = Pack.from_json(levels)
                    pygame.display.set_caption(self.pack.info.game_title)
                    self.incoming.append(self.pack)

    def _start(self, work: Coroutine[None, None, None]) -> None:
        task = asyncio.ensure_future(work)
        self._tasks.add(task)  # the loop keeps only a weak reference
        task.add_done_callback(self._tasks.discard)


def _allows_gamepads() -> bool:
    """Whether the site's permissions policy allows gamepads. SDL assumes that it does."""
    try:
        js.navigator.getGamepads()
    except (JsException, AttributeError):
        return False
    return True


def _is_loopback(host: str) -> bool:
    return (
        host in ("", "localhost", "[::1]")
        or host.endswith(".localhost")
        or bool(re.fullmatch(r"127(\.\d+){3}", host))
    )
