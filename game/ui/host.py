"""What the game needs of the place where it runs. `game.hosts` has a desktop and a browser."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Hashable
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from pygame import Event, Rect, Surface

from game.maze import Level
from game.maze.packs import Pack
from game.session.files import File
from game.session.store.records import Storage
from game.ui.keys import Key


class Link(NamedTuple):
    """The fragment of a link that the player followed."""

    fragment: str


class Typed(NamedTuple):
    """The content of the host's own text field, and whether Enter or Escape was pressed in it."""

    text: str
    key: str = ""


class Edit(NamedTuple):
    """A request for the editor: on a level, or else on the latest draft."""

    level: Level | None = None
    file: File | None = None


class Stored(NamedTuple):
    """Reports that another tab or window may have changed what is stored."""


Incoming = File | Link | Typed | Edit | Stored | Pack


class Held(NamedTuple):
    """A gamepad's button or stick, which stands for a key."""

    source: Hashable
    key: str


class Released(NamedTuple):
    """The end of a `Key` or a `Held`."""

    source: Hashable


class Unplugged(NamedTuple):
    """Reports that a gamepad is gone, which releases its buttons."""


class TouchCancelled(NamedTuple):
    """Reports that the system has taken over the fingers that were down."""


class Pressed(NamedTuple):
    """One of the host's own buttons, pressed with no pointer or key."""

    action: str


class Focused(NamedTuple):
    """The host's own button that the player has moved the focus to, if any."""

    action: str | None


class Back(NamedTuple):
    """The host's own Back button."""


# The mouse, fingers, text and the window come as pygame's events.
Input = Event | Key | Held | Released | Unplugged | TouchCancelled | Pressed | Focused | Back


class Control(NamedTuple):
    """An action on screen, for a host that has buttons of its own."""

    id: str
    label: str
    value: str
    on: bool | None
    enabled: bool
    box: Rect  # what shows of it, in the surface's pixels; empty if it is scrolled out of view


class Report(NamedTuple):
    """What a host may need to know of the game."""

    status: str  # the screen in words, for a screen reader
    keys: frozenset[str]  # the shortcuts that the game has a use for
    work_at_risk: bool  # whether closing now would lose a draft
    controls: tuple[Control, ...]  # in the order that Tab visits them
    focus: str | None  # the id of one of them
    depth: int  # how many screens Back can close


class Part(StrEnum):
    """Code that a page fetches only when it is first needed, as a bundle of this name."""

    IMPORTERS = auto()  # reads other tools' mazes, and shows their preview
    PACKS = auto()  # makes, opens and publishes packs


class Fetch(Enum):
    """How far the host has got with fetching something."""

    NOT_BEGUN = auto()
    UNDER_WAY = auto()
    FAILED = auto()
    DONE = auto()


# The making of a site's archive, a step a frame. Each step says what is being done, and how much
# of that is done, from 0 to 1, if that is known.
Publishing = Generator[tuple[str, float | None], None, bytes]


class Disk(ABC):
    """Files that the player names by typing their paths."""

    @abstractmethod
    def path(self, typed: str) -> str:
        """The full path that some typed text stands for."""

    @abstractmethod
    def exists(self, path: str) -> bool: ...

    @abstractmethod
    def read(self, path: str) -> File:
        """Raises InputError."""

    @abstractmethod
    def read_beside(self, path: str, relative: str) -> bytes | None:
        """The bytes of a file that the one at `path` names, such as a tileset, if it is there."""

    @abstractmethod
    def write(self, file: File) -> None:
        """Raises OSError."""


class Transfers(ABC):
    """Files that the host's own dialogs bring in and take out."""

    @abstractmethod
    def pick(self) -> None:
        """Lets the player pick a file, which arrives in `incoming`."""

    @abstractmethod
    def download(self, file: File) -> None: ...


class Host(ABC):
    storage: Storage
    files: Disk | Transfers
    pack: Pack
    site: str | None = None  # the address that others can open, if there is one
    address: str = ""  # where the game is served; games at several may share one storage
    prefers_less_motion = False  # by the system's own setting
    touch = False  # whether the main pointer is a finger

    def __init__(self) -> None:
        self.incoming: list[Incoming] = []  # the loop takes these each frame
        self.parts = dict.fromkeys(Part, Fetch.DONE)
        # Set by the loop: runs a frame at once, for what is allowed only inside a user's gesture.
        self.run_frame: Callable[[], None] = lambda: None

    @abstractmethod
    def window(self) -> tuple[Surface, float]:
        """The surface to draw on, and its pixels to a CSS pixel."""

    @abstractmethod
    def events(self) -> list[Input]:
        """The input since the last frame, with mouse positions in the surface's pixels."""

    @abstractmethod
    def present(self) -> None:
        """Shows what has been drawn."""

    @abstractmethod
    async def next_frame(self) -> None:
        """Waits until it is time to draw again."""

    def report(self, report: Report) -> None:
        """Called whenever the report changes."""

    def fetch(self, part: Part) -> None:
        """Starts to fetch one of the `parts`, unless it is here."""

    @abstractmethod
    def publish(self, pack: Pack) -> Publishing:
        """Makes the archive that `site` would. Needs `Part.PACKS`, and raises InputError."""

    def show_text_field(self, box: Rect, text: str, lines: int) -> bool:
        """Shows a native text field over a box. False if there is none to show."""
        return False

    def hide_text_field(self) -> None: ...

    @abstractmethod
    def copy(self, text: str) -> bool:
        """Puts text on the clipboard, and returns whether that worked."""

    def paste(self) -> str:
        """The text on the clipboard, for a host that has no text field to do the pasting."""
        return ""
