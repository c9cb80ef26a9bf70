"""A player who does at random whatever the screen offers, and whatever else can happen to it."""

import errno
from collections import Counter
from contextlib import suppress
from pathlib import Path

import pygame

from game.hosts.desktop.host import LocalDisk
from game.maze import InputError
from game.session.files import File
from game.session.store import exports
from game.ui import dispatch
from game.ui.host import Back, Fetch, Link, Pressed, Stored, Typed
from tests.support.desk import Desk
from tests.support.fake_browser import FakeBrowser, QuickToPublish
from tests.support.files import samples
from tests.support.tour import SIZES

KEYS = "tab", "shift+tab", "return", "space", "escape", "up", "down", "left", "right", "shift+right"
PYGAME_NAMES = {"enter": "return", "pageup": "page up", "pagedown": "page down", "+": "="}


class FencedDisk(LocalDisk):
    """The real disk, on which only the current folder can be read or written."""

    def read(self, path):
        if not self._is_inside(path):
            raise InputError("That is outside the test's folder.")
        return super().read(path)

    def write(self, file):
        if not self._is_inside(file.name):
            raise OSError(errno.EACCES, "that is outside the test's folder")
        super().write(file)

    def _is_inside(self, path):
        return Path(path).is_relative_to(Path.cwd()) and ".." not in Path(path).parts


class FencedDesktop(QuickToPublish):
    def __init__(self, source, size):
        super().__init__(source, size)
        self.files = FencedDisk()


class RandomPlayer:
    """It runs `App.frame`, which raises where the game would say "Something went wrong"."""

    def __init__(self, host, random):
        self._host, self._random = host, random
        self.driven = set()  # the classes of the scenes that have had input
        self._pressed = Counter()  # by scene class and action

    def sit_down(self, folder):
        """Opens the game on the records in a folder."""
        self._folder, self.log = folder, []
        self._reload()
        return self.desk

    def play(self, steps):
        weights = {
            self._press_button: 14,
            self._press_shortcut: 4,
            self._press_key: 5,
            self._point: 5,
            self._bring_file: 2,
            self._follow_link: 0.4,
            self._disturb: 1,
            self._reload: 0.4,
        }
        for _ in range(steps):
            scene, host = self.desk.scene, self.desk.host
            self.driven.add(type(scene))
            (step,) = self._random.choices(list(weights), list(weights.values()))
            if self._chance(0.6):  # of answering what is being asked
                if scene.typing:
                    step = self._type
                elif Fetch.UNDER_WAY in host.parts.values():
                    step = self._end_fetch
                elif getattr(host.files, "picking", False):
                    step = self._bring_file
            try:
                self.log.append(f"{type(scene).__name__} {step.__name__}")
                self.log[-1] += f" {step()!a:.100}"
                self._let_time_pass()
            except Exception as error:
                error.add_note("\n".join(self.log))
                raise

    def _chance(self, share):
        return self._random.random() < share

    def _let_time_pass(self):
        """Often too little for the solver to finish, as with a quick player."""
        desk = self.desk
        for _ in range(self._random.choice([1, 1, 2, 4])):
            desk.app.frame(self._random.choice([0.016, 0.1]))
        assert desk.status and "Something went wrong" not in desk.status
        if not desk.app.router.running:
            self._reload()

    # Each step returns its details, for the log.

    def _press_button(self):
        """Prefers those that have been pressed least."""
        scene = self.desk.scene
        ids = [button.action.id for button in scene.buttons if button.action.enabled]
        weights = [(1 + self._pressed[type(scene), each]) ** -2 for each in ids]
        (chosen,) = self._random.choices(ids, weights)
        self._pressed[type(scene), chosen] += 1
        self.desk.app.controls.handle(Pressed(chosen))
        return chosen

    def _press_shortcut(self):
        key = self._random.choice(sorted(dispatch.wanted_keys(self.desk.scene)))
        return self._tap(PYGAME_NAMES.get(key, key))

    def _press_key(self):
        return [self._tap(self._random.choice(KEYS)) for _ in range(self._random.randint(1, 4))]

    def _tap(self, key):
        self.desk.key(key)
        if self._chance(0.9):  # or else it is held
            self.desk.key(key, pygame.KEYUP)
        return key

    def _point(self):
        """A few events of the mouse and fingers, which need not make a whole gesture."""
        desk, random, sent = self.desk, self._random, []
        width, height = desk.app.context.canvas.surface.size
        for _ in range(random.randint(1, 4)):
            x, y = random.random(), random.random()
            at = random.choice([(x * width, y * height), *[desk.scene.middle.center] * (x < 0.3)])
            mouse = {"pos": at, "button": random.choice([1, 1, 1, 3])}
            finger = {"finger_id": random.randrange(2), "x": x, "y": y}
            motion = {"pos": at, "rel": (9, -9), "buttons": (0, 0, self._chance(0.2))}
            down, up = (pygame.MOUSEBUTTONDOWN, mouse), (pygame.MOUSEBUTTONUP, mouse)
            sent += random.choice(
                [
                    *([down, up], [down, up], [down], [up], [(pygame.MOUSEMOTION, motion)]),
                    *([(pygame.FINGERDOWN, finger)], [(pygame.FINGERMOTION, finger)]),
                    [(pygame.FINGERUP, finger)],
                    [(pygame.MOUSEWHEEL, {"precise_y": random.uniform(-4, 4)})],
                ]
            )
        for kind, details in sent:
            desk.send(kind, **details)
        return [pygame.event.event_name(kind) for kind, _ in sent]

    def _type(self):
        desk, text = self.desk, self._random.choice(samples.AWKWARD_TEXTS)
        if isinstance(desk.host, FakeBrowser):
            desk.host.allows_copying = self._chance(0.5)
            desk.host.incoming.append(Typed(text, self._random.choice(["enter", "enter", ""])))
        else:  # SDL's text is always UTF-8
            self._tap(self._random.choice(["ctrl+a", "ctrl+a", "home"]))
            desk.send(pygame.TEXTINPUT, text=text.encode(errors="replace").decode())
            self._tap("return")
        return text

    def _bring_file(self):
        desk, random = self.desk, self._random
        progress = File(exports.FILE_NAME, exports.export(desk.app.session.records))
        downloads = getattr(desk.host.files, "downloads", [])
        name, data = original = random.choice([*samples.files(), progress, *downloads])
        if self._chance(0.3):
            name = random.choice(samples.ODD_NAMES)
        if self._chance(0.1):
            data = data[: len(data) // 2]
        if not isinstance(desk.host, FakeBrowser):
            with suppress(IsADirectoryError):
                (self._folder / name).write_bytes(data)
            desk.send(pygame.DROPFILE, file=str(self._folder / name))
        elif desk.host.files.picking:
            desk.host.choose_file(File(name, data))
        else:
            desk.host.incoming.append(File(name, data))
        return original.name, name, len(data)

    def _follow_link(self):
        self.desk.host.incoming.append(link := Link(self._random.choice(samples.LINKS)))
        return link

    def _end_fetch(self):
        self.desk.host.end_fetch(succeeds := self._chance(0.7))
        return succeeds

    def _disturb(self):
        desk = self.desk
        event = self._random.choice(["back", "another tab", "focus", "quit", *SIZES, (1500, 280)])
        match event:
            case "back":
                desk.app.controls.handle(Back())
            case "another tab":
                desk.host.incoming.append(Stored())
            case "focus":
                desk.send(pygame.WINDOWFOCUSLOST)
            case "quit":
                desk.send(pygame.QUIT)
            case size:
                desk.host._window.size = size
        return event

    def _reload(self):
        size = self._random.choice(SIZES)
        self.desk = Desk(self._folder, size=size, host=self._host)
        return size
