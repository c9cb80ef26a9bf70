"""What a pack's files hold. A folder and a zip are both read here."""

from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from posixpath import basename, dirname

from game.maze.classify import parse_levels
from game.maze.classify.foreign import is_workbook
from game.maze.disk import is_level_file, natural_order
from game.maze.errors import InputError, LevelError
from game.maze.flaws import flaws
from game.maze.formats import parse_unfinished
from game.maze.formats.table import MAZE, check_size, decoded, named_format
from game.maze.level import Level
from game.maze.pack_file.reading import Reading, parse_pack_file
from game.maze.pack_file.writing import title_from
from game.maze.pack_info import PACK_FILE, PackInfo
from game.maze.packs import Entry, Pack

Files = dict[str, bytes]  # by their paths in a pack; an empty folder's path ends in "/"


@dataclass(frozen=True)
class PackContents:
    """A pack as a designer has it, with all that is needed to write its files again."""

    info: PackInfo
    entries: tuple[Entry, ...]  # a level with flaws is here, to be mended, and in `broken` too
    broken: dict[str, str] = field(default_factory=dict)  # each unplayable file's name and error
    # The files that the info and the entries would not give again byte for byte: other formats,
    # a `pack.toml` with comments, broken files, a README. Only writing the pack needs these.
    kept: Files = field(default_factory=dict)
    name: str = ""  # of its folder or zip
    warnings: tuple[str, ...] = ()  # one for each entry of its zip that was left out

    def pack(self, name: str = "") -> Pack:
        """The levels that can be played."""
        playable = tuple(entry for entry in self.entries if not flaws(entry.level))
        return Pack(name or self.name, playable, self.broken, info=self.info)


class PackReader:
    """Reads a pack's files, and reads them again where they have changed.
    A file that breaks keeps its last good levels, and a `pack.toml` its last good settings."""

    def __init__(self) -> None:
        self._info = PackInfo()
        self._read: dict[str, bytes | LevelError] = {}
        self._entries: dict[str, list[Entry]] = {}
        self._errors: dict[str, str] = {}

    def read(self, name: str, levels: Mapping[str, bytes | LevelError], settings: Reading) -> Pack:
        """The pack with these level files, each given as its bytes or why it has none."""
        for file, data in levels.items():
            self.load(file, data)
        entries = [entry for file in levels for entry in self._entries.get(file, ())]
        broken = {file: self._errors[file] for file in levels if file in self._errors}
        if settings.error:
            broken = {PACK_FILE: str(LevelError(PACK_FILE, settings.error.defects))} | broken
        else:
            self._info = settings.info
        return Pack(name, by_world(entries, self._info), broken, info=self._info)

    def load(self, file: str, data: bytes | LevelError) -> list[Entry]:
        """The last good entries of one level file."""
        if self._read.get(file) != data:
            self._read[file] = data
            try:
                if isinstance(data, LevelError):
                    raise data
                self._entries[file] = entries_of(file, parse_levels(data, file))
                self._errors.pop(file, None)
            except LevelError as error:
                self._errors[file] = str(LevelError(file, error.defects))
        return self._entries.get(file, [])


def level_names(files: Iterable[str]) -> list[str]:
    """Those of a pack's paths that are level files, in the order of play."""
    return sorted((name for name in files if is_level_file(basename(name))), key=natural_order)


def workbooks_in(files: Files) -> list[str]:
    """The level files that only openpyxl can read."""
    return [name for name in level_names(files) if is_workbook(files[name], name)]


def pack_file_name(files: Iterable[str]) -> str | None:
    """The path of the pack's own `pack.toml`, which may be in any letter case."""
    return min((name for name in files if name.lower() == PACK_FILE), default=None)


def settings_in(files: Files, prefix: str = "") -> Reading:
    """What the `pack.toml` among some files says. In messages, its name follows the prefix."""
    name = pack_file_name(files)
    if name is None:
        return Reading(PackInfo(), [])
    folders = map(dirname, level_names(files))
    return parse_pack_file(files[name], prefix + name, folders, _empty_among(files))


def _empty_among(files: Collection[str]) -> Callable[[str], bool]:
    return lambda folder: f"{folder}/" in files


def by_world(entries: Iterable[Entry], info: PackInfo) -> tuple[Entry, ...]:
    """Each world's entries together: the listed worlds, and then the others as they come."""
    worlds: dict[str, list[Entry]] = {world.folder: [] for world in info.worlds}
    for entry in entries:
        worlds.setdefault(entry.world, []).append(entry)
    return tuple(entry for world in worlds.values() for entry in world)


def entries_of(file: str, levels: list[Level]) -> list[Entry]:
    """The entries for a file's levels, numbered if there are several."""
    entries = []
    for number, level in enumerate(levels, 1):
        suffix = f" {number}" if len(levels) > 1 else ""
        if not level.title:
            level = replace(level, title=title_from(file) + suffix)
        entries.append(Entry(file + suffix, level))
    return entries


def unfinished_entries(file: str, data: bytes) -> list[Entry]:
    """The level in a `.maze` file that is broken only by flaws, as a saved draft may be."""
    if named_format(file) is MAZE:
        with suppress(InputError):
            check_size(data, file)
            level = parse_unfinished(decoded(data, file))
            if flaws(level):
                return entries_of(file, [level])
    return []
