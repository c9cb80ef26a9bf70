"""The game in a window."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from time import monotonic

import platformdirs
import pygame
from pygame import Rect, Surface

from game.design.edits import blank
from game.maze import InputError, Level, format_level, read_level
from game.maze.files import write_atomically
from game.maze.packs import PackSource
from game.ui import art, stages
from game.ui.app import App
from game.ui.host import PAD, File, Host
from game.ui.progress import MAX_EXPORT_BYTES
from game.ui.scenes.dialog import Prompt, confirm, message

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
        self._window.minimum_size = 320, 320
        self._window.get_surface()
        self._window.set_icon(art.sprite("chest", 64))
        self.storage = Folder(platformdirs.user_data_path("treasure-maze", appauthor=False))
        self.pack = source.read()
        # The layout that SDL's joystick interface gives an Xbox pad; its cross is a hat.
        self.pad = PAD | {7: "escape"}
        self._source, self._polled = source, monotonic()
        self._clock = pygame.Clock()
        self._seen: dict[Path, bytes | None] = {}  # each file as it was when opened or saved

    def window(self) -> tuple[Surface, float]:
        surface = self._window.get_surface()
        return surface, surface.width / self._window.size[0]

    def events(self) -> list[pygame.Event]:
        events, density = pygame.event.get(), self.window()[1]
        for event in events:
            if event.type == pygame.DROPFILE:
                with suppress(InputError):  # a folder, say
                    self.news.append(self.read(event.file))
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
        return pygame.scrap.get_text()

    def read(self, name: str) -> File:
        """A file's content, noted so that a later save can tell whether it has changed."""
        path = Path(name.strip()).expanduser().absolute()
        try:
            with path.open("rb") as file:
                self._seen[path] = data = file.read(MAX_EXPORT_BYTES + 1)
        except (OSError, ValueError) as error:
            raise InputError(
                f"{path.name} cannot be read: {getattr(error, 'strerror', error)}"
            ) from None
        return File(str(path), data)

    def expect_new(self, path: Path) -> str:
        """Notes a file that does not exist yet as the one to save to, and returns its name."""
        self._seen[path.absolute()] = None
        return str(path.absolute())

    def open_file(self, app: App) -> None:
        body = "Type its path, or drop the file on this window."
        app.push(
            Prompt(app, "Open a file", "", lambda name: self.news.append(self.read(name)), body)
        )

    def save_file(
        self, app: App, name: str, content: Callable[[str], bytes], done: Callable[[str], None]
    ) -> None:
        def write(path: Path, data: bytes) -> None:
            try:
                write_atomically(path, data)
            except OSError as error:
                message(app, "It was not saved", f"{path}: {error.strerror}")
            else:
                self._seen[path] = data
                done(str(path))

        def save(name: str) -> None:
            path = Path(name.strip()).expanduser().absolute()
            data = content(str(path))
            try:
                safe = not path.exists() or path.read_bytes() == self._seen.get(path)
            except (OSError, ValueError):
                raise InputError(f"Nothing can be saved as {path}.") from None
            if safe:
                write(path, data)
            else:
                why = "has changed since it was opened" if path in self._seen else "already exists"
                choices: dict[str, Callable[[], object]] = {
                    "Save under another name": ask,
                    "Replace it": partial(write, path, data),
                }
                confirm(app, "Replace the file?", f"{path.name} {why}.", choices)

        def ask() -> None:
            app.push(Prompt(app, "Save as", str(Path(name).absolute()), save, verb="Save"))

        try:
            save(name) if Path(name) in self._seen else ask()
        except InputError:
            ask()


def play(source: PackSource) -> None:
    asyncio.run(App(Desktop(source)).run())


def edit(path: Path | None) -> None:
    """Runs the editor on a file, which need not exist yet, or else on the latest draft."""
    level: Level | None = None
    if path:
        level = read_level(path) if path.exists() else blank(11, 9)
        format_level(level, str(path))  # refuses a name that could not be saved to
    host = Desktop(PackSource())
    app = App(host)
    name = "" if not path else host.read(str(path)).name if path.exists() else host.expect_new(path)
    stages.edit(app, level, name)
    asyncio.run(app.run())
