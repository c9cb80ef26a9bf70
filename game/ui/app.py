"""The one game loop."""

import traceback
from time import perf_counter

import pygame

from game.session.session import Session
from game.ui.controls import Controls
from game.ui.drawing.canvas import Canvas
from game.ui.host import Host, Report
from game.ui.router import Router
from game.ui.scenes.scene import Scene
from game.ui.widgets.bubbles import draw_error, draw_notice

NOTICE_SECONDS = 4.5
RETRY_SECONDS = 2.0  # between tries at saving what storage has refused
LONGEST_FRAME = 0.1  # seconds; after a longer pause, animations go on from where they were
# How long a frame may think: little while something moves, most of the frame while nothing does.
WORK_MOVING, WORK_STILL = 0.003, 0.010


class App:
    def __init__(self, host: Host) -> None:
        pygame.font.init()
        pygame.joystick.init()
        self.host = host
        self.session = Session(host.storage, host.pack, host.address)
        self.router = Router(host, self.session)
        self.context = self.router.context
        self._controls = Controls(self.router)
        self._notice, self._notice_left = "", 0.0
        self._until_retry = RETRY_SECONDS
        self._reported: Report | None = None

    @property
    def scene(self) -> Scene:
        return self.router.top

    async def run(self) -> None:
        last = perf_counter()
        while self.router.running:
            now = perf_counter()
            try:
                self.frame(min(now - last, LONGEST_FRAME))
            except Exception as error:  # every step is saved as it is made, so nothing is lost
                traceback.print_exc()
                self.router.recover(error)
            last = now
            await self.host.next_frame()
        self.session.records.retry()

    def frame(self, seconds: float) -> None:
        """Takes input, lets time pass, thinks a little, and draws if anything has changed."""
        if not self.router.scenes:
            self.router.start()
        self._fit_window()
        self._take_input()
        self._controls.update(seconds)
        self.scene.update(seconds)
        if self.scene.jobs.work(WORK_MOVING if self.scene.stale else WORK_STILL):
            self.scene.refresh()
        self._retry_saving(seconds)
        self._update_notice(seconds)
        if self.scene.stale:
            self._draw()

    def _fit_window(self) -> None:
        was, now = self.context.canvas, Canvas(*self.host.window())
        self.context.canvas = now
        if (now.rect, now.scale) != (was.rect, was.scale):
            for scene in self.router.scenes:
                scene.refresh()

    def _take_input(self) -> None:
        while self.host.news:
            self.router.receive(self.host.news.pop(0))
        for event in self.host.events():
            if event.type == pygame.QUIT:
                self.router.ask_to_quit()
            elif event.type == pygame.WINDOWEXPOSED:
                self.scene.refresh()
            else:
                self._controls.handle(event)

    def _retry_saving(self, seconds: float) -> None:
        self._until_retry -= seconds
        if self._until_retry <= 0:
            self._until_retry = RETRY_SECONDS
            self.session.records.retry()

    def _update_notice(self, seconds: float) -> None:
        notices = self.session.notices
        self._notice_left -= seconds
        if notices:
            self._notice, self._notice_left = notices[-1], NOTICE_SECONDS
            notices.clear()
            self.scene.refresh()
        elif self._notice and self._notice_left < 0:
            self._notice = ""
            self.scene.refresh()

    def _draw(self) -> None:
        scene, canvas = self.scene, self.context.canvas
        scene.stale = False
        scene.draw(canvas)
        words = [scene.announcement()]
        if self._notice:
            draw_notice(canvas, self._notice, scene.middle)
            words.append(self._notice)
        if error := self.session.pack.error_for(self.router.entry_in_play):
            draw_error(canvas, error, scene.middle)
            words.append(error)
        self.host.present()
        report = Report(" ".join(words), scene.wanted_keys(), self.session.drafts.at_risk)
        if report != self._reported:
            self._reported = report
            self.host.report(report)
