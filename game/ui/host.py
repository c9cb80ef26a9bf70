"""What the game needs of the place where it runs. `game.hosts` has a desktop and a browser."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from hashlib import sha256
from typing import TYPE_CHECKING, NamedTuple

from pygame import Event, Rect, Surface

from game.maze.packs import Pack
from game.ui.progress import Storage

if TYPE_CHECKING:
    from game.ui.app import App


class Origin(NamedTuple):
    """The file that something belongs to, and a digest of it as it was last read or written."""

    name: str
    seen: str = ""


NO_ORIGIN = Origin("")


class File(NamedTuple):
    """A file that the player picked or dropped."""

    name: str
    data: bytes

    @property
    def origin(self) -> Origin:
        return Origin(self.name, sha256(self.data).hexdigest())


class Link(NamedTuple):
    """The fragment of a link that the player followed."""

    fragment: str


class Typed(NamedTuple):
    """The content of the host's own text field, and whether Enter or Escape was pressed in it."""

    text: str
    key: str = ""


# The gamepad buttons that are numbered alike everywhere: A, B, X, Y and the shoulders.
PAD = {0: "enter", 1: "backspace", 2: "h", 3: "b", 4: "shift+tab", 5: "tab"}

News = File | Link | Typed | Pack


class Host(ABC):
    storage: Storage
    pack: Pack
    site: str | None = None  # the address that others can open, if there is one
    place: str = ""  # tells this copy of the game from others that share its storage
    calm = False  # whether the system asks for less motion
    touch = False  # whether the main pointer is a finger
    pad: dict[int, str]  # the key that each gamepad button stands for

    def __init__(self) -> None:
        self.news: list[News] = []  # the loop takes these each frame

    @abstractmethod
    def window(self) -> tuple[Surface, float]:
        """The surface to draw on, and its pixels to a CSS pixel."""

    @abstractmethod
    def events(self) -> list[Event]:
        """pygame's events since the last frame, with mouse positions in the surface's pixels."""

    @abstractmethod
    def present(self) -> None:
        """Shows what has been drawn."""

    @abstractmethod
    async def next_frame(self) -> None:
        """Waits until it is time to draw again."""

    @abstractmethod
    def announce(self, status: str, keys: set[str]) -> None:
        """Tells a screen reader the state of the game, and the host which keys the game wants."""

    @abstractmethod
    def text_field(self, box: Rect | None, text: str = "", lines: int = 1) -> bool:
        """Shows a native text field over this box, or hides it. False if there is none to show."""

    @abstractmethod
    def copy(self, app: App, text: str) -> None:
        """Puts text on the clipboard, and tells the player whether that worked."""

    def paste(self) -> str:
        """The text on the clipboard, for a host that has no text field to do the pasting."""
        return ""

    @abstractmethod
    def open_file(self, app: App) -> None:
        """Lets the player pick a file, which arrives as news."""

    @abstractmethod
    def save_file(
        self,
        app: App,
        origin: Origin,
        content: Callable[[str], bytes],
        done: Callable[[Origin], None],
    ) -> None:
        """Saves to a file, or to one that the player picks if it is only a suggested name.
        `content` makes the bytes for the name chosen, and `done` hears once they are saved."""
