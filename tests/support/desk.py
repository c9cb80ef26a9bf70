"""The desktop game with no display, a frame at a time."""

import pygame

from game.hosts.desktop.host import Desktop, Folder
from game.maze.pack_file.source import PackSource
from game.session.modes import Standalone
from game.ui.app import App
from game.ui.host import Typed
from game.ui.scenes.editor.editor import Editor
from game.ui.scenes.select.world_map import WorldMap
from tests.support.memory import CAMPAIGN
from tests.support.slow import SAMPLE_WORSE

ARROWS = {"U": "up", "D": "down", "L": "left", "R": "right"}
WINDOW_LOST = pygame.WINDOWFOCUSLOST, pygame.WINDOWLEAVE
SCANCODES = {"w": pygame.KSCAN_W, "a": pygame.KSCAN_A, "s": pygame.KSCAN_S, "d": pygame.KSCAN_D}


class _Campaign:
    """The campaign's source, read once for all the tests."""

    def read(self):
        return CAMPAIGN


class Desk:
    def __init__(self, folder, path=None, size=(1280, 720), live=True, host=Desktop):
        self.host = host(PackSource(path, live) if path else _Campaign(), size)
        self.host.storage = Folder(folder / "progress")
        self.host.report = self._note
        self.host.events = self._events
        pygame.event.clear()
        self.app = App(self.host)
        self.wait()

    @property
    def scene(self):
        return self.app.scene

    @property
    def status(self):
        return self.scene.announcement()

    def _events(self):
        """The host's input, less SDL's own word that a window has lost the focus or the mouse.
        SDL sends that whenever the garbage collector frees an earlier test's window, and it would
        cancel a gesture. Its events name a window; those that a test sends do not."""
        return [
            event
            for event in Desktop.events(self.host)
            if not (hasattr(event, "window") and event.type in WINDOW_LOST)
        ]

    def _note(self, report):
        self.reported = report

    def pixels(self):
        return pygame.image.tobytes(self.app.context.canvas.surface, "RGB")

    def send(self, kind, **details):
        pygame.event.post(pygame.Event(kind, details))

    def wait(self, seconds=0):
        """Lets game time pass, and then the solver and the editor's or map's picture finish."""
        for _ in range(round(seconds * 60) + 1):
            self.app.frame(1 / 60)
        while self.scene.jobs or (
            isinstance(self.scene, Editor | WorldMap) and self.scene.unfinished
        ):
            self.app.frame(0)

    def key(self, name, kind=pygame.KEYDOWN, scancode=None):
        *mods, name = name.split("+")
        mod = ("shift" in mods) * pygame.KMOD_LSHIFT | ("ctrl" in mods) * pygame.KMOD_LCTRL
        key = pygame.key.key_code(name)
        self.send(kind, key=key, mod=mod, scancode=scancode or SCANCODES.get(name, 1000 + key))

    def press(self, *names):
        for name in names:
            self.key(name)
            self.key(name, pygame.KEYUP)
        self.wait()

    def walk(self, moves):
        self.press(*(ARROWS[move] for move in moves))

    def type(self, text):
        """Types text and Enter, in the host's own text field if it shows one."""
        if getattr(self.host, "field", None) is None:
            self.send(pygame.TEXTINPUT, text=text)
            self.press("return")
        else:
            self.host.incoming.append(Typed(text, "enter"))
            self.wait()

    def drag(self, *points):
        self.send(pygame.MOUSEBUTTONDOWN, pos=points[0], button=1, clicks=1)
        for point in points:
            self.send(pygame.MOUSEMOTION, pos=point, rel=(0, 0), buttons=(1, 0, 0))
        self.send(pygame.MOUSEBUTTONUP, pos=points[-1], button=1)
        self.wait()

    def drop(self, file):
        self.host.incoming.append(file)
        self.wait(0.05)  # a card shows for a frame before another tool's maze is read

    def stroke(self, *cells):
        self.drag(*map(self.scene.board.centre, cells))

    def click(self, *labels):
        for label in labels:
            if any(action.label == label for action in self.scene.hidden):
                self.click("More")
            found = next(button for button in self.scene.buttons if button.action.label == label)
            self.scene.focus_on(found.action.id)  # which scrolls to it
            button = self.scene.button(found.action.id)
            self.drag(self.app.context.canvas.pixels(button.rect).center)


def start(desk, level):
    desk.app.router.play(Standalone(level))
    desk.wait()


def win(desk, moves=SAMPLE_WORSE):
    desk.walk(moves)
    desk.wait(3)
