"""The table of other tools' formats, which are named and left to `import`, not misread."""

import re
from pathlib import PurePath
from typing import NamedTuple

from game.maze.errors import Defect

HEAD_BYTES = 1024  # of a file, which is enough to hold any signature
IMPORT_IT = "`treasure-maze import` can make a level of it"
MAY_BE_FOREIGN = Defect(1, 1, f"if this is another tool's maze, {IMPORT_IT}")
TEXT_START = rb"(?:\xef\xbb\xbf)?\s*+"


class Foreign(NamedTuple):
    """Another tool's format. A file is in it if it has one of its extensions or its signature."""

    key: str
    description: str
    extensions: tuple[str, ...]
    signature: bytes | None = None  # a regular expression for how such a file starts
    first_step: str = ""  # what must be done before it can be imported

    @property
    def advice(self) -> str:
        return f"{self.first_step}, and then {IMPORT_IT}" if self.first_step else IMPORT_IT


FOREIGN_FORMATS = (
    Foreign("png", "a PNG picture", (".png",), rb"\x89PNG"),
    Foreign(
        "picture",
        "a picture",
        (".jpg", ".jpeg", ".gif", ".bmp"),
        rb"\xff\xd8\xff",
        "save it as PNG",
    ),
    Foreign("xlsx", "an Excel workbook", (".xlsx",), rb"PK\x03\x04.{26}\[Content_Types]"),
    Foreign("workbook", "a workbook", (".xls", ".ods"), rb"\xd0\xcf\x11\xe0", "save it as .xlsx"),
    Foreign("zip", "a ZIP archive", (".zip",), rb"PK\x03\x04", "unpack it"),
    Foreign("tmx", "a Tiled map", (".tmx",), TEXT_START + rb"(?:<\?xml[^>]*>\s*)?<map\s+\w+="),
    Foreign(
        "tmj",
        "a Tiled map",
        (".tmj",),
        TEXT_START + rb'\{.*"(?:tiledversion|tilewidth|compressionlevel|layers)"\s*:',
    ),
    Foreign("movingai", "a MovingAI map", (), TEXT_START + rb"type \w+\s+height \d+\s+width \d+"),
    Foreign("sokoban", "a Sokoban level", (".xsb", ".sok")),
    Foreign("so_long", "a so_long map", (".ber",)),
    Foreign("pacman", "a Pac-Man layout", (".lay",)),
)


def is_workbook(data: bytes | str, name: str) -> bool:
    """A workbook may be a level as it stands, or another tool's maze."""
    foreign = foreign_format(data, name)
    return foreign is not None and foreign.key == "xlsx"


def foreign_format(data: bytes | str, name: str) -> Foreign | None:
    """The other tool's format that a file is in, if any."""
    extension = PurePath(name).suffix.lower()
    for entry in FOREIGN_FORMATS:
        if extension in entry.extensions:
            return entry
    head = data[:HEAD_BYTES]
    if isinstance(head, str):
        head = head.encode(errors="replace")
    for entry in FOREIGN_FORMATS:
        if entry.signature and re.match(entry.signature, head, re.DOTALL):
            return entry
    return None
