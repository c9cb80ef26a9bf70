"""Saving a level over a file, so that the file stays the kind that it was."""

from codecs import BOM_UTF8
from typing import NamedTuple

from game.maze.errors import LevelError
from game.maze.flaws import flaws
from game.maze.formats.table import decoded, format_for, identify, read_text_levels
from game.maze.formats.writers import write_maze
from game.maze.level import FIELDS, Level


class Rewritten(NamedTuple):
    data: bytes
    lost: tuple[str, ...]  # those of the level's fields that `data` does not hold


def rewrite(level: Level, name: str, original: bytes | None) -> Rewritten:
    """The bytes that save a level under a name, in the format and style of what that file held.

    `original` is None for a new file, and counts as None if it holds no level. Raises InputError
    if the name is not a level file's, or the format cannot hold the level's tiles.
    """
    file_format = format_for(name)
    held = _levels_in(original or b"", name)
    if original is not None and held:
        if held == [level]:
            return Rewritten(original, ())
        text = decoded(original, name)
        file_format = identify(text, name)
        data = _encoded_like(file_format.write_like(level, text), original)
        if file_format.holds_text and not flaws(level) and _levels_in(data, name) != [level]:
            # Under another name than a sheet's, too few cells cannot be told from a drawn grid.
            data = _encoded_like(write_maze(level), original)
    else:
        data = file_format.write(level).encode()
    unstored = () if file_format.holds_text else FIELDS
    return Rewritten(data, tuple(field for field in unstored if getattr(level, field)))


def _levels_in(data: bytes, name: str) -> list[Level]:
    try:
        return read_text_levels(data, name)
    except LevelError:
        return []


def _encoded_like(text: str, original: bytes) -> bytes:
    """Text with the original's line ends, and its BOM, by which Excel knows UTF-8."""
    if b"\r\n" in original:
        text = text.replace("\n", "\r\n")
    return text.encode("utf-8-sig" if original.startswith(BOM_UTF8) else "utf-8")
