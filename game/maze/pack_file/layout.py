"""The files that hold a pack. What has not changed keeps its name and its bytes."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby, pairwise
from pathlib import PurePosixPath
from posixpath import basename, dirname, join
from typing import NamedTuple

from game.maze.classify import parse_levels
from game.maze.disk import is_level_file, is_passed_over, natural_order
from game.maze.errors import InputError
from game.maze.formats import format_level, rewrite
from game.maze.formats.table import MAZE
from game.maze.level import Level
from game.maze.pack_file.contents import (
    Files,
    PackContents,
    entries_of,
    level_names,
    pack_file_name,
    settings_in,
    unfinished_entries,
)
from game.maze.pack_file.writing import folder_name, format_pack_file, level_stem
from game.maze.pack_info import PACK_FILE, PackInfo, WorldInfo
from game.maze.packs import Entry

[MAZE_EXTENSION] = MAZE.extensions
SET_ASIDE = ".broken"  # ends the name of a broken file whose own name is needed


class _Run(NamedTuple):
    """Levels in a row that come from one file."""

    name: str  # without its folders
    levels: list[Level]
    original: bytes | None


def files_of(contents: PackContents) -> Files:
    """The files that are read as these contents, with the worlds and levels in this order.

    An entry's name gives its world's folder. The rest of it is kept as its file's name if that
    leaves the world in order; if not, the world's files are numbered afresh.
    """
    kept = contents.kept
    held = {name: _levels_in(name, kept[name]) for name in level_names(kept)}
    originals = {name: kept[name] for name, levels in held.items() if levels}
    worlds: dict[str, list[Entry]] = {}
    for entry in contents.entries:
        worlds.setdefault(entry.world, []).append(entry)
    files: Files = {}
    for folder, entries in worlds.items():
        runs = list(_runs(entries, originals))
        named = _as_named(runs) or _numbered(runs)
        files |= {join(folder, name): data for name, data in named.items()}
    settings = pack_file_name(kept)
    for name, data in kept.items():
        if name not in originals and name != settings:
            files[_free_name(name, files)] = data
    files, info = _with_empty_worlds(files, _listing(contents.info, list(worlds), files))
    return files | _settings(files, info, kept, PACK_FILE in contents.broken)


def _runs(entries: list[Entry], originals: Files) -> Iterator[_Run]:
    moved = {basename(path): data for path, data in originals.items()}
    for file, group in groupby(entries, lambda entry: entry.file):
        name, levels = basename(file), [entry.level for entry in group]
        yield _Run(name, levels, originals.get(file) or moved.get(name))


def _as_named(runs: list[_Run]) -> Files | None:
    """A world's files under the names that they have, or None if those will not do."""
    files = []
    for name, levels, original in runs:
        if not is_level_file(name) or is_passed_over(name, ()) or "\\" in name:
            return None
        if original and _levels_in(name, original) == levels:
            files.append((name, original))
        elif len(levels) == 1:
            path = PurePosixPath(name)
            files.append(_level_file(path.stem, path.suffix, levels[0], original))
        else:
            return None
    keys = [natural_order(name) for name, _ in files]
    return dict(files) if all(before < after for before, after in pairwise(keys)) else None


def _numbered(runs: list[_Run]) -> Files:
    """A world's files, one for each level, named by their places and titles."""
    files: Files = {}
    total = sum(len(run.levels) for run in runs)
    for run in runs:
        extension = PurePosixPath(run.name).suffix
        original = run.original if len(run.levels) == 1 else None
        for level in run.levels:
            stem = level_stem(level.title, len(files) + 1, total)
            name, data = _level_file(stem, extension, level, original)
            files[name] = data
    return files


def _level_file(
    stem: str, extension: str, level: Level, original: bytes | None
) -> tuple[str, bytes]:
    """A level's file and its name: in the format that it had if that holds it, or as a `.maze`."""
    if original:
        name = stem + extension
        if _levels_in(name, original) == [level]:
            return name, original
        with suppress(InputError):  # the format is never written, or lacks one of its tiles
            data = rewrite(level, name, original).data
            if _levels_in(name, data) == [level]:
                return name, data
    return stem + MAZE_EXTENSION, format_level(level).encode()


def _levels_in(name: str, data: bytes) -> list[Level]:
    """The levels that a designer gets from a file, which are none if it is broken."""
    try:
        entries = entries_of(name, parse_levels(data, name))
    except InputError:
        entries = unfinished_entries(name, data)
    return [entry.level for entry in entries]


def _listing(info: PackInfo, folders: list[str], files: Files) -> PackInfo:
    """The info, which also lists these folders if their names alone would not put them in order."""
    listed = {world.folder for world in info.worlds}
    others = [folder for folder in folders if folder not in listed]
    as_read = [folder for folder in _level_folders(files) if folder in others]
    return info if others == as_read else _with_worlds(info, others)


def _with_worlds(info: PackInfo, folders: list[str]) -> PackInfo:
    """The info, with each of these folders listed."""
    worlds = {world.folder: world for world in info.worlds}
    for folder in folders:
        worlds.setdefault(folder, WorldInfo(folder))
    return info._replace(worlds=tuple(worlds.values()))


def _with_empty_worlds(files: Files, info: PackInfo) -> tuple[Files, PackInfo]:
    """The files with a folder for each world that has no levels, and the info that names them."""
    files, folders = dict(files), _level_folders(files)
    worlds = list(info.worlds)
    for index, world in enumerate(worlds):
        if world.folder in folders:
            continue
        if not world.folder or any(path.startswith(f"{world.folder}/") for path in files):
            # Only a folder with nothing at all in it stands for an empty world.
            paths = [*files, *(other.folder for other in worlds)]
            taken = [path.partition("/")[0] for path in paths]
            worlds[index] = world._replace(folder=folder_name(world.title, taken))
        files[f"{worlds[index].folder}/"] = b""
    return files, info._replace(worlds=tuple(worlds))


def _settings(files: Files, info: PackInfo, kept: Files, was_broken: bool) -> Files:
    """The `pack.toml` for these files: the original if it still says this, or else a new one.
    A broken original is then set aside, since not all that it held could be read."""
    new = {PACK_FILE: format_pack_file(info).encode()}
    name = pack_file_name(kept)
    if name is None:
        return new
    original, folders = {name: kept[name]}, _level_folders(files)
    said = settings_in(files | original)
    is_same = _with_worlds(said.info, folders) == _with_worlds(info, folders)
    if is_same and (was_broken or not said.error):  # a good one may list a world that has gone
        return original
    return new | {_free_name(name + SET_ASIDE, files): kept[name]} if was_broken else new


def _free_name(name: str, files: Files) -> str:
    """A name that is not among the files: this one, or one that is set aside."""
    while name in files:
        name += SET_ASIDE
    return name


def _level_folders(files: Files) -> list[str]:
    return list(dict.fromkeys(map(dirname, level_names(files))))
