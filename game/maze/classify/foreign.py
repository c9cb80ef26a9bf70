"""The formats that hold no level as they stand, each known by its extension or its first bytes."""

import re
from pathlib import PurePath
from typing import NamedTuple

IMPORT_IT = "`treasure-maze import` can make a level of it"
LDTK_ADVICE = "have LDtk export it for Tiled, and import the .tmx"
TEXT_START = rb"(?:\xef\xbb\xbf)?\s*+"
EXPORT_FORMAT = "treasure-maze-progress"
JSON_OBJECT = TEXT_START + rb"\{.*"
EXPORT_KEY = rb'"format"\s*:\s*"%s"' % EXPORT_FORMAT.encode()
LDTK_KEY = rb'"(?:app"\s*:\s*"LDtk"|(?:jsonVersion|layerInstances)"\s*:)'
TILED_KEY = rb'"(?:tiledversion|tilewidth|compressionlevel|layers)"\s*:'
OTHER_PICTURES = (".jpg", ".jpeg", ".gif", ".bmp")


class Foreign(NamedTuple):
    """A file is in this format if it has one of its extensions, or else its signature."""

    key: str
    description: str
    extensions: tuple[str, ...]
    signature: bytes | None = None  # a regular expression for how such a file starts
    first_step: str = ""  # what must be done before it can be imported

    def is_signed(self, data: bytes) -> bool:
        return bool(self.signature and re.match(self.signature, data, re.DOTALL))

    @property
    def refusal(self) -> str:
        """Why such a file does not open as a level, and what to do."""
        if self.key == "export":
            return f"this is {self.description}, not a level: import it in the game's menu"
        if self.key == "zip":
            return f"this is {self.description}, where one level is needed"
        if self.key == "ldtk":
            return f"this is {self.description}, which is not read: {LDTK_ADVICE}"
        advice = f"{self.first_step}, and then {IMPORT_IT}" if self.first_step else IMPORT_IT
        return f"this is {self.description}, another tool's format: {advice}"


LDTK = Foreign("ldtk", "an LDtk project", (".ldtk", ".ldtkl"), JSON_OBJECT + LDTK_KEY)
ZIP = Foreign("zip", "a zipped pack", (".zip",), rb"PK\x03\x04")
FOREIGN_FORMATS = (
    LDTK,
    Foreign("png", "a PNG picture", (".png",), rb"\x89PNG"),
    Foreign("picture", "a picture", OTHER_PICTURES, rb"\xff\xd8\xff|GIF8[79]a|BM.{4}\0{4}"),
    Foreign("xlsx", "an Excel workbook", (".xlsx",), rb"PK\x03\x04.{26}\[Content_Types]"),
    Foreign("workbook", "a workbook", (".xls", ".ods"), rb"\xd0\xcf\x11\xe0", "save it as .xlsx"),
    ZIP,
    Foreign("tmx", "a Tiled map", (".tmx",), TEXT_START + rb"(?:<\?xml[^>]*>\s*)?<map\s+\w+="),
    Foreign("export", "saved progress", (), JSON_OBJECT + EXPORT_KEY),
    Foreign("tmj", "a Tiled map", (".tmj",), JSON_OBJECT + TILED_KEY),
    Foreign("movingai", "a MovingAI map", (), TEXT_START + rb"type \w+\s+height \d+\s+width \d+"),
    Foreign("sokoban", "a Sokoban level", (".xsb", ".sok")),
    Foreign("so_long", "a so_long map", (".ber",)),
    Foreign("pacman", "a Pac-Man layout", (".lay",)),
)
OTHER_JSON = Foreign("json", "JSON", ())  # a damaged export or Tiled map


def is_workbook(data: bytes, name: str) -> bool:
    """Whether a file is an `.xlsx`, which may hold either levels or another tool's maze."""
    foreign = foreign_format(data, name)
    return foreign is not None and foreign.key == "xlsx"


def foreign_format(data: bytes, name: str) -> Foreign | None:
    """The one of these formats that a file is in, if any."""
    if LDTK.is_signed(data):  # even under a Tiled map's name, since it has some of the same keys
        return LDTK
    extension = PurePath(name).suffix.lower()
    for entry in FOREIGN_FORMATS:
        if extension in entry.extensions:
            return entry
    for entry in FOREIGN_FORMATS:
        if entry.is_signed(data):
            return entry
    return OTHER_JSON if extension == ".json" and re.match(TEXT_START + rb"[{[]", data) else None
