"""The one game loop, and the stack of scenes that it runs."""

import traceback
from time import perf_counter

import pygame

from game.maze import InputError
from game.maze.packs import Pack
from game.ui import sounds, stages
from game.ui.canvas import Canvas
from game.ui.controls import Controls
from game.ui.host import File, Host, Link, Typed
from game.ui.progress import Progress
from game.ui.scene import Scene
from game.ui.scenes.dialog import Dialog, message
from game.ui.scenes.prompt import Prompt
from game.ui.theme import INK, RED, TEXT

TOAST_SECONDS = 4.5
# How long a frame may think: little while something moves, most of the frame while nothing does.
WORK_MOVING, WORK_STILL = 0.003, 0.010


class App:
    def __init__(self, host: Host) -> None:
        pygame.font.init()
        pygame.joystick.init()
        self.host = host
        self.pack = host.pack
        self.touch = host.touch
        self.running = True
        self.canvas = Canvas(*host.window())
        self.scenes: list[Scene] = []
        self._toast, self._toast_left = "", 0.0
        self._announced: object = None
        self._controls = Controls(self)
        self.progress = Progress(host.storage, self.tell)
        self.settings = {"sound": True, "meter": False, "calm": False}
        stored = self.progress.read("settings") or self.settings
        self.settings = {name: stored[name] for name in self.settings}

    @property
    def scene(self) -> Scene:
        return self.scenes[-1]

    @property
    def screen(self) -> Scene:
        """The top scene that is not a card over another."""
        return next(scene for scene in reversed(self.scenes) if not isinstance(scene, Dialog))

    @property
    def calm(self) -> bool:
        """Whether to do without motion."""
        return self.settings["calm"] or self.host.calm

    async def run(self) -> None:
        last = perf_counter()
        while self.running:
            now = perf_counter()
            try:
                self.frame(min(now - last, 0.1))
            except Exception as error:  # every step is saved as it is made, so nothing is lost
                traceback.print_exc()
                self._recover(error)
            last = now
            await self.host.next_frame()

    def frame(self, seconds: float) -> None:
        """Takes input, lets time pass, thinks a little, and draws if anything has changed."""
        if not self.scenes:
            stages.resume(self)
        self._fit_window()
        while self.host.news:
            self._receive(self.host.news.pop(0))
        for event in self.host.events():
            if event.type == pygame.QUIT:
                self.running = not all(scene.may_quit() for scene in self.scenes[:])
            elif event.type == pygame.WINDOWEXPOSED:
                self.scene.refresh()
            else:
                self._controls.handle(event)
        self._controls.update(seconds)
        self.scene.update(seconds)
        self.scene.work(WORK_MOVING if self.scene.stale else WORK_STILL)
        self._toast_left -= seconds
        if self._toast and self._toast_left < 0:
            self._toast = ""
            self.scene.refresh()
        if self.scene.stale:
            self._draw()

    def show(self, scene: Scene) -> None:
        """Makes a scene the only one."""
        self._switch([scene])

    def push(self, scene: Scene) -> None:
        self._switch([*self.scenes, scene])

    def pop(self) -> None:
        self._switch(self.scenes[:-1])

    def back_to(self, scene: Scene) -> None:
        self._switch(self.scenes[: self.scenes.index(scene) + 1])

    def tell(self, text: str) -> None:
        """Shows a message for a few seconds."""
        self._toast, self._toast_left = text, TOAST_SECONDS
        if self.scenes:
            self.scene.refresh()

    def sound(self, name: str) -> None:
        if self.settings["sound"]:
            sounds.play(name)

    def toggle(self, setting: str) -> None:
        self.settings[setting] = not self.settings[setting]
        self.progress.write("settings", **self.settings)

    def _switch(self, scenes: list[Scene]) -> None:
        if self.scenes:
            self.scene.pointer_cancel()
            self.scene.leave()
        self.scenes = scenes
        self._controls.let_go()
        self.scene.refresh()
        self.scene.enter()

    def _fit_window(self) -> None:
        canvas = Canvas(*self.host.window())
        if (canvas.rect, canvas.scale) != (self.canvas.rect, self.canvas.scale):
            for scene in self.scenes:
                scene.refresh()
        self.canvas = canvas

    def _receive(self, news: File | Link | Typed | Pack) -> None:
        try:
            match news:
                case File():
                    stages.open_file(self, news)
                case Link():
                    stages.open_text(self, news.fragment)
                case Pack():
                    stages.change_pack(self, news)
                case Typed() if isinstance(self.scene, Prompt):
                    self.scene.typed(news)
        except InputError as error:
            message(self, "That cannot be opened", str(error))

    def _draw(self) -> None:
        scene, canvas = self.scene, self.canvas
        scene.stale = False
        scene.draw(canvas)
        error = self.pack.errors[0] if self.pack.errors else ""
        if self._toast:
            canvas.bubble(self._toast, scene.middle, "midtop", TEXT, INK)
        if error:
            canvas.bubble(error, scene.middle, "midbottom", RED)
        self.host.present()
        news = (
            " ".join(filter(None, [scene.announcement(), self._toast, error])),
            scene.wanted_keys(),
        )
        if news != self._announced:
            self._announced = news
            self.host.announce(*news)

    def _recover(self, error: Exception) -> None:
        """Starts afresh from the level select, behind a message."""
        self.canvas.surface.set_clip(None)
        self.host.text_field(None)
        self.scenes = []
        stages.choose(self)
        details = f"{type(error).__name__}: {error}"
        message(self, "Something went wrong", f"Your progress is safe.\n{details}")
