"""What a file or a pasted text is. This is decided here alone, for the game and the commands."""

from typing import NamedTuple

from game.maze.classify.foreign import (
    IMPORT_IT,
    OTHER_JSON,
    ZIP,
    Foreign,
    foreign_format,
    is_workbook,
)
from game.maze.classify.likeness import are_our_cells, is_another_tools
from game.maze.errors import Defect, LevelError
from game.maze.formats.heading import field_in
from game.maze.formats.table import check_size, read_text_levels
from game.maze.level import Level
from game.maze.links import has_link
from game.maze.tiles import JOHN

MAY_BE_FOREIGN = Defect(1, 1, f"if this is another tool's maze, {IMPORT_IT}")


class Levels(NamedTuple):
    levels: list[Level]


class NoLevel(NamedTuple):
    error: LevelError  # why it does not open as a level


class BrokenLevel(NoLevel):
    """It is meant as a level, and has defects."""


class OtherMaze(NoLevel):
    """It is another tool's maze, or seems so. `game.importing` reads those."""


class Export(NoLevel):
    """It is meant as exported progress."""


class Link(NoLevel):
    """It is pasted text with a link in it."""


class ZippedPack(NoLevel):
    """It is a ZIP archive, and no workbook. `game.maze.pack_file` reads those."""


Content = Levels | BrokenLevel | OtherMaze | Export | Link | ZippedPack


def classify(data: bytes | str, name: str) -> Content:
    """What a file's bytes are, or some pasted text is. A workbook needs openpyxl."""
    raw = data.encode(errors="replace") if isinstance(data, str) else data
    if isinstance(data, bytes) and is_workbook(data, name):
        return _classify_workbook(data, name)
    foreign = foreign_format(raw, name)
    if foreign and foreign is not OTHER_JSON:  # a level's title may start with a bracket too
        return _refused(foreign, name)
    try:
        return Levels(read_text_levels(data, name))
    except LevelError as error:
        if foreign:
            return _refused(foreign, name)
        if isinstance(data, str) and has_link(data) and not _has_heading_and_john(data):
            return Link(error)
        return _other_maze(error) if is_another_tools(raw, name) else BrokenLevel(error)


def parse_levels(data: bytes | str, name: str = "<text>") -> list[Level]:
    """Every level in a file's content. Raises LevelError."""
    content = classify(data, name)
    if isinstance(content, Levels):
        return content.levels
    raise content.error


def parse_level(data: bytes | str, name: str = "<text>") -> Level:
    """The one level in a file's content. Raises LevelError, also if it holds several."""
    levels = parse_levels(data, name)
    if len(levels) > 1:
        cause = f"holds {len(levels)} mazes where one is needed; `convert` splits them"
        raise LevelError(name, [Defect(1, 1, cause)])
    return levels[0]


def _classify_workbook(data: bytes, name: str) -> Content:
    from game.maze.formats.workbook import SheetError, read_workbook

    try:
        check_size(data, name)
        return Levels(read_workbook(data, name))
    except SheetError as error:
        return BrokenLevel(error) if are_our_cells(error.texts) else _other_maze(error)
    except LevelError as error:  # the importer may yet read it, or else says why not
        return OtherMaze(error)


def _refused(foreign: Foreign, name: str) -> Export | OtherMaze | ZippedPack:
    error = LevelError(name, [Defect(1, 1, foreign.refusal)])
    if foreign is ZIP:
        return ZippedPack(error)
    return Export(error) if foreign.key in ("export", "json") else OtherMaze(error)


def _other_maze(error: LevelError) -> OtherMaze:
    return OtherMaze(LevelError(error.source, [MAY_BE_FOREIGN, *error.defects]))


def _has_heading_and_john(text: str) -> bool:
    """Whether text is meant as a level, though its note may hold a link."""
    return JOHN in text and any(map(field_in, text.splitlines()))
