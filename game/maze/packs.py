"""A pack is the levels on offer: the campaign, or a designer's file or folder."""

import json
from dataclasses import astuple, dataclass, replace
from pathlib import Path
from typing import NamedTuple

from game import bundled
from game.maze.disk import level_files, read_levels
from game.maze.errors import LevelError
from game.maze.level import Level

CAMPAIGN = "campaign"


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
    errors: tuple[str, ...] = ()  # of the files that cannot be read just now
    live: bool = False  # whether it follows files on disk

    def to_json(self) -> str:
        entries = [(name, astuple(level)) for name, level in self.entries]
        return json.dumps([self.name, entries, self.errors, self.live])

    @classmethod
    def from_json(cls, text: str) -> "Pack":
        name, entries, errors, live = json.loads(text)
        levels = (Entry(path, Level(tuple(rows), *fields)) for path, (rows, *fields) in entries)
        return cls(name, tuple(levels), tuple(errors), live)


class PackSource:
    """A file or folder, read afresh where it has changed. A file that breaks keeps its last good
    levels. With no path, the campaign."""

    def __init__(self, path: Path | None = None, live: bool = False) -> None:
        self._path = path or bundled.folder("game.levels")
        self._name = path.resolve().name if path else CAMPAIGN
        self._live = live
        self._stamps: dict[Path, object] = {}
        self._entries: dict[Path, list[Entry]] = {}
        self._errors: dict[Path, str] = {}

    def read(self) -> Pack:
        files = level_files(self._path)
        for file in files:
            stamp = _stamp(file)
            if self._stamps.get(file, ()) != stamp:
                self._stamps[file] = stamp
                self._load(file)
        entries = tuple(entry for file in files for entry in self._entries.get(file, ()))
        errors = tuple(self._errors[file] for file in files if file in self._errors)
        return Pack(self._name, entries, errors, self._live)

    def _load(self, file: Path) -> None:
        name = file.name if file == self._path else file.relative_to(self._path).as_posix()
        try:
            levels = read_levels(file)
        except LevelError as error:
            self._errors[file] = str(LevelError(name, error.defects))
        else:
            self._errors.pop(file, None)
            numbers = [f" {n}" for n in range(1, len(levels) + 1)] if len(levels) > 1 else [""]
            self._entries[file] = [
                Entry(
                    name + number,
                    level if level.title else replace(level, title=file.stem + number),
                )
                for number, level in zip(numbers, levels, strict=True)
            ]


def _stamp(file: Path) -> object:
    try:
        status = file.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size
