"""Listening to the page."""

from collections.abc import Callable
from typing import Any

from pyodide.ffi import create_proxy

from game.ui.host import Input


def on(target: Any, kind: str, handler: Callable[[Any], object], capture: bool = False) -> None:
    target.addEventListener(kind, create_proxy(handler), capture)


class Inbox:
    """Input that waits for a frame."""

    def __init__(self, run_frame: Callable[[], None]) -> None:
        self._run_frame = run_frame
        self._waiting: list[Input] = []

    def put(self, event: Input) -> None:
        self._waiting.append(event)

    def act_on(self, event: Input) -> None:
        """Has the game act before the page's handler returns. Only then does WebKit let it copy,
        open the file picker or raise a phone's keyboard."""
        self.put(event)
        self._run_frame()

    def take(self) -> list[Input]:
        taken, self._waiting = self._waiting, []
        return taken
