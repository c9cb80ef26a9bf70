"""Listening for the page's events, and queueing them as the game's input."""

from collections.abc import Callable
from typing import Any

from pyodide.ffi import create_proxy

from game.ui.host import Input


def on(target: Any, kind: str, handler: Callable[[Any], object], capture: bool = False) -> None:
    target.addEventListener(kind, create_proxy(handler), capture)


class Inbox:
    """The queue of input for the next frame."""

    def __init__(self, run_frame: Callable[[], None]) -> None:
        self._run_frame = run_frame
        self._waiting: list[Input] = []

    def put(self, event: Input) -> None:
        self._waiting.append(event)

    def handle_now(self, event: Input) -> None:
        """Queues an event and runs a frame at once. WebKit lets a page copy, open the file picker
        or raise a phone's keyboard only before its event handler returns."""
        self.put(event)
        self._run_frame()

    def take(self) -> list[Input]:
        taken, self._waiting = self._waiting, []
        return taken
