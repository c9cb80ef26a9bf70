"""Files that the player opens or saves, and what to ask before a save."""

from collections.abc import Callable
from enum import Enum, auto
from hashlib import sha256
from pathlib import Path, PurePath
from typing import NamedTuple

from game.maze.formats import Rewritten

MOST_BYTES_BESIDE = 4_000_000  # of a tileset or a template

# Makes a file, given its name and what it holds now if it is being saved again. Raises InputError.
Content = Callable[[str, bytes | None], Rewritten]


class Origin(NamedTuple):
    """A file's name, and a digest of its bytes when the game last read or wrote them."""

    name: str
    seen: str = ""

    @property
    def file_name(self) -> str:
        """The name without its folders."""
        return PurePath(self.name).name


class File(NamedTuple):
    name: str
    data: bytes

    @property
    def origin(self) -> Origin:
        return Origin(self.name, sha256(self.data).hexdigest())


class Conflict(Enum):
    """Why a file may not be replaced without asking."""

    CHANGED = auto()  # another program has changed it since it was last read or saved here
    EXISTS = auto()  # the name is taken by a file other than the one that was opened


class Save(NamedTuple):
    file: File
    lost: tuple[str, ...]  # those of the level's fields that the file's format cannot hold
    conflict: Conflict | None


def read_beside(source: str, relative: str) -> bytes | None:
    """The bytes of a file that `source` names by a path from its own folder. None if the path is
    not relative, or leads to no regular file of at most MOST_BYTES_BESIDE that can be read."""
    if PurePath(relative).anchor:
        return None
    path = Path(source).parent / relative
    try:
        if not path.is_file():  # opening a pipe could wait for ever
            return None
        with path.open("rb") as file:
            data = file.read(MOST_BYTES_BESIDE + 1)
    except OSError:
        return None
    return data if len(data) <= MOST_BYTES_BESIDE else None


def plan_save(origin: Origin, content: Content, name: str, there: File | None = None) -> Save:
    """What saving under `name` would do, given any file already `there`. Raises InputError."""
    is_own = name == origin.name
    data, lost = content(name, there.data if there and is_own else None)
    conflict = None
    if there and there.origin != origin:
        conflict = Conflict.CHANGED if is_own else Conflict.EXISTS
    return Save(File(name, data), lost, conflict)
