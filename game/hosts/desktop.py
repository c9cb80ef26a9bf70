"""The game in a window."""

import asyncio
import os
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from time import monotonic

import platformdirs
import pygame
from pygame import Rect, Surface

from game.maze import InputError, Level, format_level, parse_level
from game.maze.disk import write_atomically
from game.maze.packs import PackSource
from game.ui import art, stages
from game.ui.app import App
from game.ui.host import NO_ORIGIN, PAD, File, Host, Origin
from game.ui.progress import MAX_EXPORT_BYTES
from game.ui.scenes.dialog import confirm
from game.ui.scenes.prompt import Prompt

POLL_SECONDS = 0.4


class Folder:
    """Storage as a file a key."""

    def __init__(self, path: Path) -> None:
        self._path = path

    def get(self, key: str) -> str | None:
        try:
            return self._file(key).read_text("utf-8", "surrogateescape")
        except FileNotFoundError:
            return None

    def set(self, key: str, text: str | None) -> None:
        if text is None:
            self._file(key).unlink(missing_ok=True)
        else:
            self._path.mkdir(parents=True, exist_ok=True)
            write_atomically(self._file(key), text.encode())

    def names(self) -> list[str]:
        return [file.stem.replace(".", "/") for file in self._path.glob("*.json")]

    def _file(self, key: str) -> Path:
        return self._path / f"{key.replace('/', '.')}.json"


class Desktop(Host):
    def __init__(self, source: PackSource, size: tuple[int, int] = (1100, 720)) -> None:
        super().__init__()
        pygame.display.init()
        self._window = pygame.Window("Treasure Maze", size, resizable=True, allow_high_dpi=True)
        self._window.minimum_size = 360, 360
        self._window.get_surface()
        self._window.set_icon(art.sprite("chest", 64))
        self.storage = Folder(platformdirs.user_data_path("treasure-maze", appauthor=False))
        self.pack = source.read()
        # The layout that SDL's joystick interface gives an Xbox pad; its cross is a hat.
        self.pad = PAD | {7: "escape"}
        self._source, self._polled = source, monotonic()
        self._clock = pygame.Clock()

    def window(self) -> tuple[Surface, float]:
        surface = self._window.get_surface()
        return surface, surface.width / self._window.size[0]

    def events(self) -> list[pygame.Event]:
        events, density = pygame.event.get(), self.window()[1]
        for event in events:
            if event.type == pygame.DROPFILE:
                with suppress(InputError):  # a folder, say
                    self.news.append(_read(event.file))
            for name in {"pos", "rel"} & vars(event).keys():  # SDL gives these in window units
                if isinstance(point := getattr(event, name), tuple):
                    setattr(event, name, (point[0] * density, point[1] * density))
        return events

    def present(self) -> None:
        self._window.flip()

    async def next_frame(self) -> None:
        self._clock.tick(60)
        if self.pack.live and monotonic() - self._polled > POLL_SECONDS:
            if (pack := self._source.read()) != self.pack:
                self.pack = pack
                self.news.append(pack)
            self._polled = monotonic()

    def announce(self, status: str, keys: set[str]) -> None:
        """SDL has no way to a screen reader."""

    def text_field(self, box: Rect | None, text: str = "", lines: int = 1) -> bool:
        return False

    def copy(self, app: App, text: str) -> None:
        pygame.scrap.put_text(text)
        app.tell("Copied.")

    def paste(self) -> str:
        return pygame.scrap.get_text().replace("\0", "")

    def open_file(self, app: App) -> None:
        body = "Type its path, or drop the file on this window."
        app.push(Prompt(app, "Open a file", "", lambda name: self.news.append(_read(name)), body))

    def save_file(
        self,
        app: App,
        origin: Origin,
        content: Callable[[str], bytes],
        done: Callable[[Origin], None],
    ) -> None:
        def write(path: Path, data: bytes) -> None:
            try:
                write_atomically(path, data)
            except OSError as error:
                ask(str(path), f"It was not saved: {error.strerror}.")
            else:
                done(File(str(path), data).origin)

        def save(name: str) -> None:
            path = _path(name if Path(name).suffix else name.strip() + Path(origin.name).suffix)
            data = content(str(path))
            if not os.path.lexists(path) or _read(str(path)).origin == origin:
                write(path, data)
                return
            why = (
                "has changed since it was opened" if str(path) == origin.name else "already exists"
            )
            choices: dict[str, Callable[[], object]] = {
                "Save under another name": partial(ask, str(path)),
                "Replace it": partial(write, path, data),
            }
            confirm(app, "Replace the file?", f"{path.name} {why}.", choices)

        def ask(name: str, body: str = "") -> None:
            app.push(
                Prompt(
                    app,
                    "Save as",
                    name,
                    save,
                    body or f"A name or path, from {Path.cwd()}",
                    verb="Save",
                )
            )

        try:
            save(origin.name) if Path(origin.name).is_absolute() else ask(origin.name)
        except InputError as error:
            ask(origin.name, str(error))


def play(source: PackSource) -> None:
    asyncio.run(App(Desktop(source)).run())


def edit(path: Path | None) -> None:
    """Runs the editor on a file, which need not exist yet, or else on the latest draft."""
    level, origin = None, NO_ORIGIN
    if path and path.exists():
        file = _read(str(path))
        level, origin = parse_level(file.data, str(path)), file.origin
    elif path:
        level, origin = Level.blank(11, 9), Origin(str(path.absolute()))
        format_level(level, str(path))  # refuses a name that could not be saved to
    app = App(Desktop(PackSource()))
    stages.edit(app, level, origin)
    asyncio.run(app.run())


def _path(typed: str) -> Path:
    # Unlike Path.expanduser, this leaves an unknown ~name as it is.
    return Path(os.path.expanduser(typed.strip())).absolute()  # noqa: PTH111


def _read(name: str) -> File:
    path = _path(name)
    try:
        with path.open("rb") as file:
            return File(str(path), file.read(MAX_EXPORT_BYTES + 1))
    except OSError as error:
        raise InputError(f"{path.name} cannot be read: {error.strerror}.") from None
