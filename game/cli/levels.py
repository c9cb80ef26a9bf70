"""The levels at the paths that a user gives."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from game.cli.status import complain
from game.maze import InputError, Level, parse_levels, read_levels
from game.maze.disk import level_files
from game.maze.errors import escaped
from game.maze.pack_file import find_pack_file, read_pack_file
from game.maze.pack_file.contents import PackReader, level_names
from game.maze.pack_file.source import PackSource, is_zip, unzip_file
from game.maze.pack_file.unzipping import Unzipped
from game.maze.pack_info import PackInfo
from game.solver import Solver, Undecided, finish


class LevelFile(NamedTuple):
    """A file on disk, or in a zip."""

    path: Path  # in a zip, its path there follows the zip's own
    data: bytes | None = None  # None if it is on disk

    def named_levels(self) -> list[tuple[str, Level]]:
        """Its levels, each with a name for messages. Raises LevelError."""
        name = str(self.path)
        levels = read_levels(name) if self.data is None else parse_levels(self.data, name)
        if len(levels) == 1:
            return [(name, levels[0])]
        return [(f"{name} (maze {number})", level) for number, level in enumerate(levels, 1)]


class Found(NamedTuple):
    """What is at a path that the user gave."""

    levels: list[LevelFile]
    zipped: Unzipped | None = None


def for_each_level(paths: list[Path], command: Callable[[str, Level], int]) -> int:
    """Runs a command on each named level in some files or packs, and returns the highest exit
    status."""
    statuses = []
    for path in paths:
        try:
            files = find_levels(path).levels if path.is_dir() or is_zip(path) else [LevelFile(path)]
        except InputError as error:
            statuses.append(complain(error))
        else:
            statuses += [_for_each_in(file, command) for file in files]
    return max(statuses)


def _for_each_in(file: LevelFile, command: Callable[[str, Level], int]) -> int:
    try:
        levels = file.named_levels()
    except InputError as error:
        return complain(error)
    return max(command(name, level) for name, level in levels)


def find_levels(path: Path) -> Found:
    """The level files at a path that the user gave, of which there must be some."""
    if not path.exists():
        raise InputError(f"{escaped(path)}: no such file or folder")
    if is_zip(path):
        zipped = unzip_file(path, PackReader())
        files = [LevelFile(path / name, zipped.files[name]) for name in level_names(zipped.files)]
        found = Found(files, zipped)
    else:
        found = Found([LevelFile(file) for file in level_files(path)])
    if not found.levels:
        kind = "zip" if found.zipped else "folder"
        raise InputError(f"{escaped(path)}: no level files in this {kind}")
    return found


def world_of(level_file: Path) -> tuple[PackInfo, str]:
    """What the nearest `pack.toml` above a level says, and the level's folder in that pack.
    A broken one is reported, and counts as none."""
    folder = Path(os.path.normpath(level_file.absolute())).parent
    if file := next(filter(None, map(find_pack_file, (folder, *folder.parents))), None):
        info, _, error = read_pack_file(file, level_files(file.parent))
        if not error:
            return info, "/".join(folder.relative_to(file.parent).parts)
        print(error, file=sys.stderr)
    return PackInfo(), folder.name


def open_pack(path: Path | None) -> PackSource:
    """The levels to play: the campaign, or a path's, followed as they change. One file must be
    valid and not unsolvable to start with; in a pack, one valid file is enough."""
    if path is None:
        return PackSource()
    find_levels(path)  # raises if there are none
    if path.is_file() and not is_zip(path):
        for level in read_levels(path):
            solver = Solver(level)
            with suppress(Undecided):  # the game goes on searching
                finish(solver.plan(solver.start, seconds=0))  # raises Unsolvable
    source = PackSource(path, live=True)
    pack = source.read()
    for message in *pack.errors, *source.warnings:
        print(message, file=sys.stderr)
    if not pack.entries:
        raise InputError(f"{escaped(path)}: none of these levels can be read")
    return source
