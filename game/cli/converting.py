"""The `convert` command, which writes a file's levels in another format."""

from argparse import Namespace
from pathlib import Path

from game.cli.status import OK, warn
from game.maze import InputError, Level, read_levels
from game.maze.classify import Levels, classify
from game.maze.disk import check_writable, read_bytes, remove_leftovers, write_atomically
from game.maze.errors import escaped
from game.maze.formats import format_for, rewrite
from game.maze.level import FIELDS


def convert(options: Namespace) -> int:
    write_levels(read_levels(options.source), options.target, options.force)
    return OK


def write_levels(levels: list[Level], target: Path, force: bool) -> None:
    """Writes nothing unless every file can be written."""
    fits_one_file = len(levels) == 1 or format_for(str(target)).write_many
    files = {target: levels}
    if not fits_one_file:
        numbered = enumerate(levels, 1)
        files = {target.with_stem(f"{target.stem}-{n}"): [level] for n, level in numbered}
    contents = {path: _content(path, held, force) for path, held in files.items()}
    remove_leftovers(*files)
    for path, content in contents.items():
        if content is not None:
            write_atomically(path, content)
    if not fits_one_file:
        print(*map(escaped, files), sep="\n")


def _content(path: Path, levels: list[Level], force: bool) -> bytes | None:
    """What to write so that a file holds these levels, or None if it does so already."""
    write_many = format_for(str(path)).write_many
    original = read_bytes(path) if path.is_file() else b""
    content = classify(original, str(path))
    held = content.levels if isinstance(content, Levels) else []
    if held == levels:
        return None
    check_writable(path)
    if original and not force and not _keeps_all(held, levels):
        what = "a different level" if held else "something else"
        raise InputError(
            f"{escaped(path)} holds {what}: choose another name, or replace it with --force"
        )
    if write_many and len(levels) > 1:
        return write_many(levels).encode()
    data, lost = rewrite(levels[0], str(path), original or None)
    if lost:
        warn(f"{path} is in the judge format, which has no place for the {', '.join(lost)}")
    return data


def _keeps_all(old: list[Level], new: list[Level]) -> bool:
    """Whether the new levels have the same grids as the old, and lose none of their headings."""
    if [level.rows for level in old] != [level.rows for level in new]:
        return False
    return all(
        getattr(before, field) in ("", getattr(after, field))
        for before, after in zip(old, new, strict=True)
        for field in FIELDS
    )
