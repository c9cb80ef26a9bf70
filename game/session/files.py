"""Files that the player opens or saves."""

from hashlib import sha256
from pathlib import PurePath
from typing import NamedTuple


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
