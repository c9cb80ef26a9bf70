"""Other tools' mazes, each read as a grid of tokens. See docs/formats.md.

A module a format, found through one table, and imported with its library only when it is used.
"""

from importlib import import_module

from game.design.legend import ReadOptions, Source
from game.maze import InputError
from game.maze.classify.foreign import LDTK, foreign_format
from game.maze.formats.table import CSV, TSV, named_format

MAX_SOURCE_BYTES = 16_000_000

# The module and function that read each of the formats that `foreign_format` knows.
READERS = {
    "png": ("picture", "read_picture"),
    "picture": ("picture", "read_picture"),
    "xlsx": ("workbook", "read_xlsx"),
    "tmx": ("tiled", "read_tmx"),
    "tmj": ("tiled", "read_tmj"),
    "json": ("tiled", "read_tmj"),
    "pacman": ("text", "read_pacman"),
    "so_long": ("text", "read_so_long"),
    "movingai": ("text", "read_movingai"),
    "sokoban": ("text", "read_text"),
}
AS_IT_IS = ReadOptions()
OTHER_READER = ("text", "read_text")
WITH_LAYERS = ("tiled", "workbook")
WITH_SIZE = ("picture",)
WITH_CROP = ("picture", "workbook")


def read_source(data: bytes, name: str, options: ReadOptions = AS_IT_IS) -> Source:
    """The tokens in a file, or in one of its `layers`. Raises InputError with the cause alone."""
    if len(data) > MAX_SOURCE_BYTES:
        raise InputError(f"a file to import is at most {MAX_SOURCE_BYTES // 1_000_000} MB")
    foreign = foreign_format(data, name)
    if foreign is LDTK:
        raise InputError(LDTK.refusal)
    if foreign and foreign.key not in READERS:
        advice = f": {foreign.first_step} first" if foreign.first_step else ", not a maze"
        raise InputError(f"this is {foreign.description}{advice}")
    module, function = READERS[foreign.key] if foreign else OTHER_READER
    if options.layer is not None and module not in WITH_LAYERS:
        raise InputError("this file has no layers: only a Tiled map or a workbook does")
    if options.size is not None and module not in WITH_SIZE:
        raise InputError("a size is only for a picture: this file has its own rows and columns")
    is_sheet = named_format(name) in (CSV, TSV)
    if options.crop is not None and module not in WITH_CROP and not is_sheet:
        raise InputError("this file cannot be cropped: only a picture or a spreadsheet can")
    readers = import_module(f"{__name__}.{module}")
    source: Source = getattr(readers, function)(data, name, options)
    return source
