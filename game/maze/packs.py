"""A pack is the levels on offer: the campaign, or a designer's file or folder."""

import json
import re
from dataclasses import astuple, dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from game import bundled
from game.maze.disk import level_files, read_levels
from game.maze.errors import LevelError
from game.maze.level import Level, counted
from game.maze.pack_info import PACK_FILE, PackInfo

CAMPAIGN_NAME = "campaign"  # a pack's name is part of the keys of its stored records
MAZE_NUMBER = re.compile(r" \d+$")  # ends an entry's name if its file holds several levels

Stamp = tuple[int, int, int]  # differs whenever a file has been written to


class Entry(NamedTuple):
    """A level in a pack. Its name is its file's path there; its world, the folder in that path."""

    name: str
    level: Level

    @property
    def world(self) -> str:
        return self.name.rpartition("/")[0]


@dataclass(frozen=True)
class Pack:
    name: str
    entries: tuple[Entry, ...]
    broken: dict[str, str] = field(default_factory=dict)  # each unreadable file's name and error
    live: bool = False  # whether it follows files on disk
    info: PackInfo = field(default_factory=PackInfo)

    @property
    def errors(self) -> tuple[str, ...]:
        return tuple(self.broken.values())

    def error_for(self, entry_name: str | None) -> str | None:
        """The error to show over an entry: its own file's if that is broken, or else the first.
        Its first line also says how many other files are broken."""
        if not self.broken:
            return None
        own_file = MAZE_NUMBER.sub("", entry_name or "")
        error = self.broken.get(own_file, self.errors[0])
        others = len(self.broken) - 1
        remark = f" (and {counted(others, 'other broken file')})" if others else ""
        first_line, *rest = error.split("\n")
        return "\n".join([first_line + remark, *rest])

    def to_json(self) -> str:
        entries = [(name, astuple(level)) for name, level in self.entries]
        return json.dumps([self.name, entries, self.broken, self.live, self.info])

    @classmethod
    def from_json(cls, text: str) -> "Pack":
        name, listed, broken, live, info = json.loads(text)
        entries = [Entry(path, Level(tuple(rows), *fields)) for path, (rows, *fields) in listed]
        return cls(name, tuple(entries), broken, live, PackInfo.from_lists(info))


class PackSource:
    """Reads the pack at a path, or with no path the campaign, and rereads the files that change.
    A file that breaks keeps its last good levels, and a `pack.toml` its last good settings."""

    def __init__(self, path: Path | None = None, live: bool = False) -> None:
        self._path = path or bundled.folder("game.levels")
        self._name = path.resolve().name if path else CAMPAIGN_NAME
        self._live = live
        self._stamps: dict[Path, Stamp | None] = {}
        self._entries: dict[Path, list[Entry]] = {}
        self._errors: dict[Path, str] = {}
        self._info = PackInfo()
        self.warnings: list[str] = []  # about `pack.toml`, as it was last read

    def read(self) -> Pack:
        files = level_files(self._path)
        for file in files:
            stamp = _stamp(file)
            if file not in self._stamps or self._stamps[file] != stamp:
                self._stamps[file] = stamp
                self._load(file)
        entries = [entry for file in files for entry in self._entries.get(file, ())]
        broken = {self._name_of(file): self._errors[file] for file in files if file in self._errors}
        try:
            self._load_info(files)
        except LevelError as error:
            broken = {PACK_FILE: str(LevelError(PACK_FILE, error.defects))} | broken
        in_order = _by_world(entries, self._info)
        return Pack(self._name, in_order, broken, self._live, self._info)

    def _load_info(self, files: list[Path]) -> None:
        from game.maze import pack_file  # which the browser does not have

        if file := pack_file.find_pack_file(self._path):
            self._info, self.warnings = pack_file.read_pack_file(file, files)
        else:
            self._info, self.warnings = PackInfo(), []

    def _name_of(self, file: Path) -> str:
        return file.name if file == self._path else file.relative_to(self._path).as_posix()

    def _load(self, file: Path) -> None:
        name = self._name_of(file)
        try:
            levels = read_levels(file)
        except LevelError as error:
            self._errors[file] = str(LevelError(name, error.defects))
        else:
            self._errors.pop(file, None)
            self._entries[file] = _entries(levels, name, file.stem)


def _by_world(entries: list[Entry], info: PackInfo) -> tuple[Entry, ...]:
    """Each world's entries together: the listed worlds, and then the others as they come."""
    worlds: dict[str, list[Entry]] = {world.folder: [] for world in info.worlds}
    for entry in entries:
        worlds.setdefault(entry.world, []).append(entry)
    return tuple(entry for world in worlds.values() for entry in world)


def _entries(levels: list[Level], name: str, default_title: str) -> list[Entry]:
    """The entries for a file's levels, numbered if there are several."""
    entries = []
    for number, level in enumerate(levels, 1):
        suffix = f" {number}" if len(levels) > 1 else ""
        if not level.title:
            level = replace(level, title=default_title + suffix)
        entries.append(Entry(name + suffix, level))
    return entries


def _stamp(file: Path) -> Stamp | None:
    try:
        status = file.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size
