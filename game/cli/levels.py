"""The levels at the paths that a user gives."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from game.cli.status import complain
from game.maze import InputError, Level, LevelError, read_levels
from game.maze.disk import level_files
from game.maze.errors import escaped
from game.maze.pack_file import find_pack_file, read_pack_file
from game.maze.pack_file.source import PackSource
from game.maze.pack_info import PackInfo
from game.solver import Solver, Undecided, finish


def named_levels(path: Path) -> list[tuple[str, Level]]:
    """The levels in a file, each with a name for messages."""
    levels = read_levels(path)
    if len(levels) == 1:
        return [(str(path), levels[0])]
    return [(f"{path} (maze {number})", level) for number, level in enumerate(levels, 1)]


def for_each_level(paths: list[Path], command: Callable[[str, Level], int]) -> int:
    """Runs a command on each named level in some files, and returns the highest exit status."""
    statuses = []
    for path in paths:
        try:
            levels = named_levels(path)
        except InputError as error:
            statuses.append(complain(error))
        else:
            statuses += [command(name, level) for name, level in levels]
    return max(statuses)


def existing_files(path: Path) -> list[Path]:
    """The level files at a path that the user gave, of which there must be some."""
    if not path.exists():
        raise InputError(f"{escaped(path)}: no such file or folder")
    files = level_files(path)
    if not files:
        raise InputError(f"{escaped(path)}: no level files in this folder")
    return files


def world_of(level_file: Path) -> tuple[PackInfo, str]:
    """What the nearest `pack.toml` above a level says, and the level's folder in that pack.
    A broken one is reported, and counts as none."""
    folder = Path(os.path.normpath(level_file.absolute())).parent
    if file := next(filter(None, map(find_pack_file, (folder, *folder.parents))), None):
        try:
            info = read_pack_file(file, level_files(file.parent)).info
        except LevelError as error:
            print(error, file=sys.stderr)
        else:
            return info, "/".join(folder.relative_to(file.parent).parts)
    return PackInfo(), folder.name


def open_pack(path: Path | None) -> PackSource:
    """The levels to play: the campaign, or a path's, followed as they change. One file must be
    valid and not unsolvable to start with; in a folder, one valid file is enough."""
    if path is None:
        return PackSource()
    existing_files(path)  # raises if there are none
    if path.is_file():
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
