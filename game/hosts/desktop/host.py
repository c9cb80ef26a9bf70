"""The game in a window."""

import asyncio
import os
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING

import platformdirs
import pygame
from pygame import Surface

from game.hosts.desktop.fonts import SystemFonts
from game.hosts.desktop.keys import key_of
from game.hosts.desktop.pads import MappedPads
from game.maze import InputError
from game.maze.disk import remove_leftovers, write_atomically
from game.maze.pack_file.source import PackSource
from game.maze.packs import Pack
from game.session.files import File, read_beside
from game.session.store.exports import MAX_EXPORT_BYTES
from game.ui.drawing import art
from game.ui.drawing.text import set_fallback_fonts
from game.ui.host import Disk, Host, Input, Publishing, Released, Stored

if TYPE_CHECKING:
    from game.hosts.desktop.publishing import Publisher

USUAL_SIZE, SMALLEST_SIZE = (1100, 720), (320, 280)
ICON_SIZE = 64
FRAMES_A_SECOND = 60
POLL_SECONDS = 0.4


def start_display() -> None:
    """Starts SDL's video, or raises pygame.error."""
    # Without this, Windows stretches the picture on a high-DPI screen. SDL reads it on starting.
    os.environ.setdefault("SDL_WINDOWS_DPI_SCALING", "1")
    pygame.display.init()


class Folder:
    """Storage in a folder, with one JSON file for each key."""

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

    def stamp(self) -> int | None:
        """A value that changes whenever a record does, since each is replaced by a rename."""
        try:
            return self._path.stat().st_mtime_ns
        except OSError:
            return None

    def _file(self, key: str) -> Path:
        return self._path / f"{key.replace('/', '.')}.json"


class LocalDisk(Disk):
    def path(self, typed: str) -> str:
        # Unlike Path.expanduser, this leaves an unknown ~name as it is.
        return str(Path(os.path.expanduser(typed.strip())).absolute())  # noqa: PTH111

    def exists(self, path: str) -> bool:
        return os.path.lexists(path)

    def read(self, path: str) -> File:
        """The file, or just enough of it to tell that it is too large for any use."""
        try:
            with Path(path).open("rb") as file:
                return File(path, file.read(MAX_EXPORT_BYTES + 1))
        except OSError as error:
            raise InputError(f"{Path(path).name} cannot be read: {error.strerror}.") from None

    def read_beside(self, path: str, relative: str) -> bytes | None:
        return read_beside(path, relative)

    def write(self, file: File) -> None:
        remove_leftovers(Path(file.name))
        write_atomically(Path(file.name), file.data)


class Desktop(Host):
    files: LocalDisk
    storage: Folder

    def __init__(self, source: PackSource, size: tuple[int, int] = USUAL_SIZE) -> None:
        super().__init__()
        start_display()
        set_fallback_fonts(SystemFonts())
        self.pack = source.read()
        title = self.pack.info.game_title
        self._window = pygame.Window(title, size, resizable=True, allow_high_dpi=True)
        self._window.minimum_size = SMALLEST_SIZE
        self._window.get_surface()  # which sets the pixel format that sprites are converted to
        self._window.set_icon(art.sprite("chest", ICON_SIZE))
        self.storage = Folder(platformdirs.user_data_path("treasure-maze", appauthor=False))
        self.files = LocalDisk()
        self._pads = MappedPads()
        self._source, self._polled = source, monotonic()
        self._stamp = self.storage.stamp()
        self._clock = pygame.Clock()

    def window(self) -> tuple[Surface, float]:
        surface = self._window.get_surface()
        return surface, surface.width / self._window.size[0]

    def events(self) -> list[Input]:
        return [meant for event in pygame.event.get() for meant in self._read(event)]

    def _read(self, event: pygame.Event) -> list[Input]:
        match event.type:
            case pygame.KEYDOWN:  # always a new press: pygame drops the system's repeats
                return [key_of(event)]
            case pygame.KEYUP:
                return [Released(event.scancode)]
            case pygame.MOUSEBUTTONDOWN | pygame.MOUSEBUTTONUP:
                event.pos = self._in_pixels(event.pos)
            case pygame.MOUSEMOTION:
                event.pos, event.rel = self._in_pixels(event.pos), self._in_pixels(event.rel)
            case pygame.DROPFILE:
                with suppress(InputError):  # a folder, say
                    self.incoming.append(self.files.read(event.file))
        return self._pads.read(event) or [event]

    def _in_pixels(self, point: tuple[float, float]) -> tuple[float, float]:
        """Converts a point from window units, which SDL uses for the mouse, to pixels."""
        _, density = self.window()
        return point[0] * density, point[1] * density

    def present(self) -> None:
        self._window.flip()

    async def next_frame(self) -> None:
        self._clock.tick(FRAMES_A_SECOND)
        await asyncio.sleep(0)  # Ctrl-C cancels the loop's task, which it only notices here
        if monotonic() - self._polled > POLL_SECONDS:
            self.poll()
            self._polled = monotonic()

    def poll(self) -> None:
        """Looks for changes to what is stored, and to the designer's files."""
        if self._stamp != self.storage.stamp():
            self._stamp = self.storage.stamp()
            self.incoming.append(Stored())
        if self.pack.live and (pack := self._source.read()) != self.pack:
            self.pack = pack
            self._window.title = pack.info.game_title
            self.incoming.append(pack)

    def publish(self, pack: Pack) -> Publishing:
        return self._publisher.publish(pack)

    @cached_property
    def _publisher(self) -> "Publisher":
        from game.hosts.desktop.publishing import Publisher  # which would slow every start

        return Publisher()

    def copy(self, text: str) -> bool:
        try:
            pygame.scrap.put_text(text)
        except pygame.error:
            return False
        return True

    def paste(self) -> str:
        return pygame.scrap.get_text().replace("\0", "")
