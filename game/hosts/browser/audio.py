"""Resumes the sound after the browser has stopped it, as iOS does on a lock or an app switch."""

from typing import Any

import js

from game.hosts.browser.events import on

GESTURES = "keydown", "pointerup", "touchend"  # in which a browser lets a page start sound
STOPPED = "suspended", "interrupted"


def keep_sound_running() -> None:
    on(js.document, "visibilitychange", _resume)
    for gesture in GESTURES:
        on(js.window, gesture, _resume, capture=True)


def _resume(_: Any) -> None:
    context = js.audioContext()
    if context and context.state in STOPPED and not js.document.hidden:
        # It may be refused, during a phone call for one. The next gesture tries again.
        context.resume().catch(lambda _: None)
