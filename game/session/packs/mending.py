"""Making a draft of a level file that cannot be read, so that it can be mended in the editor."""

from pathlib import PurePosixPath
from posixpath import dirname
from textwrap import dedent

from game.design.packs.outline import DraftWorld, Outline
from game.maze import FLOOR, JOHN, WALL, InputError, Level
from game.maze.disk import natural_order
from game.maze.formats.heading import field_in
from game.maze.formats.table import MAZE, named_format
from game.maze.level import FIELDS, MAX_FILE_BYTES
from game.maze.pack_info import WorldInfo
from game.maze.tiles import PLAIN_SYMBOLS, SYMBOLS
from game.session.packs.source import Source
from game.session.store.schema import digest


def salvaged(file: str, data: bytes) -> Level | None:
    """What can be made out in a `.maze` file, if it has a grid. Short rows are filled with wall,
    and an unknown symbol or a second John becomes floor. With no John, he takes the first floor.
    A file in another format gives nothing: a guess at its grid could not be trusted."""
    if named_format(file) is not MAZE or len(data) > MAX_FILE_BYTES:
        return None
    fields, rows = {"title": PurePosixPath(file).stem}, list[str]()
    for line in filter(str.strip, data.decode("utf-8-sig", errors="replace").splitlines()):
        name, text = field_in(line) or ("", "")
        if name in FIELDS and not rows:
            fields[name] = text
        elif rows or _is_drawn(line):
            rows.append(line.rstrip())
    if not rows:
        return None
    rows = dedent("\n".join(rows)).split("\n")
    width = max(map(len, rows))
    drawn = "".join(row.ljust(width, WALL) for row in rows)
    cells = _with_one_john("".join(symbol if symbol in SYMBOLS else FLOOR for symbol in drawn))
    try:
        return Level(tuple(cells[at : at + width] for at in range(0, len(cells), width)), **fields)
    except InputError:  # it is too large, or has too many chests
        return None


def in_place_of(file: str, draft: str, outline: Outline, source: Source) -> Outline:
    """The outline with a draft where a broken file's level would be, and without that file."""
    folder = dirname(file)
    world = outline.world(digest(folder))
    if world is None:
        world = DraftWorld(digest(folder), WorldInfo(folder), has_folder=True)
        outline = outline.with_world(world)
    later = (
        index
        for index, name in enumerate(world.levels)
        if name in source.entries and natural_order(source.entries[name].name) > natural_order(file)
    )
    return outline.with_level(draft, world.key, next(later, None)).discarding(file)


def _is_drawn(line: str) -> bool:
    """Whether a line is a grid's first, and not words."""
    return ":" not in line and 2 * sum(map(line.count, PLAIN_SYMBOLS)) >= len("".join(line.split()))


def _with_one_john(cells: str) -> str:
    at = cells.find(JOHN) if JOHN in cells else max(cells.find(FLOOR), 0)
    return cells[:at] + JOHN + cells[at + 1 :].replace(JOHN, FLOOR)
