"""The one game loop."""

import traceback
from time import perf_counter

import pygame

from game.session.session import Session
from game.session.store import dailies
from game.ui import dispatch
from game.ui.controls import Controls
from game.ui.drawing.canvas import Canvas
from game.ui.garbage import Collector
from game.ui.host import Control, Host, Report
from game.ui.router import Router
from game.ui.scenes.base.scene import Scene
from game.ui.widgets.bubbles import draw_error, draw_notice
from game.ui.widgets.buttons import Button
from game.ui.widgets.error_text import error_text

NOTICE_SECONDS = 4.5
RETRY_SECONDS = 2.0  # between tries at saving what storage has refused
LONGEST_FRAME = 0.1  # seconds; after a longer pause, animations go on from where they were
# Seconds a frame for drawing and jobs together, and the least of them that jobs get.
FRAME_WORK, LEAST_FOR_JOBS = 0.012, 0.003
WAITING_FRAME_WORK = 0.028  # fewer, fuller frames leave a browser less time idle between them


class App:
    def __init__(self, host: Host) -> None:
        pygame.font.init()
        self.host = host
        self.session = Session(host.storage, host.pack, host.address)
        self.router = Router(host, self.session)
        self.context = self.router.context
        self.controls = Controls(self.router)
        self._notice, self._notice_left = "", 0.0
        self._until_retry = RETRY_SECONDS
        self._reported: Report | None = None
        self._described: list[Button] | None = None  # the layout that `_on_screen` was made from
        self._on_screen: tuple[Control, ...] = ()
        self._in_frame = False
        self._drawing_seconds = 0.0  # of the last frame that drew
        self._collector = Collector()
        self._hour = _hour()

    @property
    def scene(self) -> Scene:
        return self.router.top

    async def run(self) -> None:
        self.host.run_frame = lambda: self._safe_frame(0)
        last = perf_counter()
        while self.router.running:
            now = perf_counter()
            self._safe_frame(min(now - last, LONGEST_FRAME))
            last = now
            await self.host.next_frame()
        self.session.records.retry()

    def frame(self, seconds: float) -> None:
        """Takes input, lets time pass, runs jobs, and draws if anything has changed."""
        if not self.router.scenes:
            self.router.start()
        self._fit_window()
        self._follow_clock()
        self._take_input()
        self.controls.update(seconds)
        self.scene.update(seconds)
        if not self.scene.jobs:
            self.context.session.jobs.work(self._seconds_for_jobs())
        elif self.scene.jobs.work(self._seconds_for_jobs()):
            self.scene.refresh()
        self._retry_saving(seconds)
        self._update_notice(seconds)
        self._collector.update(seconds, busy=self.scene.stale or bool(self.scene.jobs))
        if self.scene.stale:
            began = perf_counter()
            self._draw()
            self._drawing_seconds = perf_counter() - began
        elif not (self.scene.jobs or self.context.session.jobs):
            self.router.use_idle_frame()

    def _seconds_for_jobs(self) -> float:
        drawing = self._drawing_seconds if self.scene.stale else 0
        work = WAITING_FRAME_WORK if self.scene.only_waits else FRAME_WORK
        return max(LEAST_FOR_JOBS, work - drawing)

    def _safe_frame(self, seconds: float) -> None:
        if self._in_frame:  # what a frame does to the page can set off the page's handlers
            return
        self._in_frame = True
        try:
            self.frame(seconds)
        except Exception as error:  # every step is saved as it is made, so nothing is lost
            traceback.print_exc()
            self.router.recover(error)
        finally:
            self._in_frame = False

    def _fit_window(self) -> None:
        was, now = self.context.canvas, Canvas(*self.host.window())
        self.context.canvas = now
        if (now.rect, now.scale) != (was.rect, was.scale):
            for scene in self.router.scenes:
                scene.refresh()

    def _follow_clock(self) -> None:
        """Brings the screen up to date each hour: a day ends on one, and so does its grace."""
        was, self._hour = self._hour, _hour()
        if self._hour != was:
            self.router.sync()

    def _take_input(self) -> None:
        while self.host.incoming:
            self.router.receive(self.host.incoming.pop(0))
        for event in self.host.events():
            self.controls.handle(event)

    def _retry_saving(self, seconds: float) -> None:
        self._until_retry -= seconds
        if self._until_retry <= 0:
            self._until_retry = RETRY_SECONDS
            self.session.records.retry()

    def _update_notice(self, seconds: float) -> None:
        notices = self.session.notices
        outdated, self.session.outdated_notice = self.session.outdated_notice, ""
        self._notice_left -= seconds
        if notices:
            self._notice, self._notice_left = notices[-1], NOTICE_SECONDS
            notices.clear()
            self.scene.refresh()
        elif self._notice and (self._notice_left < 0 or self._notice == outdated):
            self._notice = ""
            self.scene.refresh()

    def _draw(self) -> None:
        scene, canvas = self.scene, self.context.canvas
        focused = scene.button(scene.focus)
        if focused and not focused.action.enabled:  # a page's disabled button cannot keep it either
            scene.focus_on(None)
        scene.stale = False
        scene.draw(canvas)
        words = [scene.announcement()]
        if self._notice:
            draw_notice(canvas, self._notice, scene.middle)
            words.append(self._notice)
        if error := self.context.session.pack.error_for(self.router.entry_in_play):
            draw_error(canvas, error, scene.middle)
            words.append(error_text(error))
        self.host.present()
        self._report(scene, " ".join(words))

    def _report(self, scene: Scene, status: str) -> None:
        if scene.buttons is not self._described:
            self._described = scene.buttons
            self._on_screen = tuple(map(self._describe, scene.buttons))
        report = Report(
            status,
            dispatch.wanted_keys(scene),
            self.session.drafts.at_risk,
            self._on_screen,
            scene.focus if scene.button(scene.focus) else None,
            self.router.depth,
        )
        if report != self._reported:
            self._reported = report
            self.host.report(report)

    def _describe(self, button: Button) -> Control:
        action, box = button.action, self.context.canvas.pixels(button.rect)
        return Control(action.id, action.label, action.value, action.on, action.enabled, box)


def _hour() -> str:
    """The local date and hour, with the time zone."""
    return dailies.local_time().isoformat(timespec="hours")
