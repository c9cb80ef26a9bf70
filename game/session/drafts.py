"""The editor's drafts. Each is stored as it changes, so opening another loses nothing."""

from datetime import datetime
from time import time_ns
from typing import NamedTuple

from game.maze import InputError, Level, format_level, parse_level
from game.session.files import NO_ORIGIN, Origin
from game.session.records import Record, Records, digest

PREFIX = "draft/"
NEW_LEVEL = Level.blank(11, 9)
MICROSECONDS = 1_000_000  # in a second
# The seconds since 1970 that every platform can turn into a local date.
EARLIEST_TIME, LATEST_TIME = 86_400, 2**32


class Draft:
    """A level being designed, with its undo history and the file that it belongs to, if any."""

    def __init__(self, records: Records, level: Level, origin: Origin = NO_ORIGIN) -> None:
        self.level, self.origin = level, origin
        self.name = _new_name()
        self.past: list[Level] = []
        self.future: list[Level] = []
        self._records = records
        self._stored = format_level(level)
        self._filed = digest(self._stored)  # of the level as its file has it

    @classmethod
    def from_record(cls, records: Records, name: str, record: Record) -> "Draft":
        """Raises InputError if the record holds no level."""
        level = parse_level(record["level"], "draft.maze")
        draft = cls(records, level, Origin(record["file"], record["seen"]))
        draft.name, draft._stored, draft._filed = name, record["level"], record["filed"]
        return draft

    @property
    def unsaved(self) -> bool:
        """Whether it has changes that its file lacks."""
        return bool(self.origin.name) and digest(self._stored) != self._filed

    def change(self, level: Level) -> None:
        if level != self.level:
            self.past.append(self.level)
            self.level, self.future = level, []
            self.store()

    def undo(self) -> None:
        if self.past:
            self.future.append(self.level)
            self.level = self.past.pop()
            self.store()

    def redo(self) -> None:
        if self.future:
            self.past.append(self.level)
            self.level = self.future.pop()
            self.store()

    def saved(self, origin: Origin) -> None:
        """Notes that a file now holds the level as it is."""
        self.origin, self._filed = origin, digest(self._stored)
        self.store()

    def store(self) -> None:
        """Stores the draft, under a new name if another tab has changed it meanwhile."""
        theirs = self._records.read(PREFIX + self.name)
        if theirs and theirs["level"] != self._stored:
            self.name = _new_name()
        self._stored = format_level(self.level)
        self._records.write(
            PREFIX + self.name,
            level=self._stored,
            saved=time_ns() // 1000,
            file=self.origin.name,
            seen=self.origin.seen,
            filed=self._filed,
        )


class Listing(NamedTuple):
    """What a list of drafts shows of one."""

    name: str
    title: str
    saved: datetime


class Drafts:
    """All the stored drafts."""

    def __init__(self, records: Records) -> None:
        self._records = records

    @property
    def at_risk(self) -> bool:
        """Whether closing the game now would lose a designer's work."""
        return self._records.unsaved(PREFIX)

    def of(self, level: Level, origin: Origin = NO_ORIGIN) -> Draft:
        """A stored draft of a level: one that is just like it, or else a new one."""
        draft, text = Draft(self._records, level, origin), format_level(level)
        for name, record in self._latest_first().items():
            if record["level"] == text and record["file"] == origin.name:
                draft.name = name
        draft.store()
        return draft

    def open(self, name: str | None = None) -> Draft:
        """The draft of this name, or else the latest, or else a new one."""
        stored = self._latest_first()
        candidates = [name, *stored] if name in stored else list(stored)
        for candidate in candidates:
            try:
                return Draft.from_record(self._records, candidate, stored[candidate])
            except InputError:
                self._records.set_aside(PREFIX + candidate)
        return self.of(NEW_LEVEL)

    def delete(self, draft: Draft) -> None:
        self._records.remove(PREFIX + draft.name)

    def listed(self) -> list[Listing]:
        """Every draft, latest first."""
        listings = []
        for name, record in self._latest_first().items():
            seconds = min(max(record["saved"] // MICROSECONDS, EARLIEST_TIME), LATEST_TIME)
            listings.append(Listing(name, _title(record), datetime.fromtimestamp(seconds)))
        return listings

    def _latest_first(self) -> dict[str, Record]:
        found = {}
        for key in self._records.keys(PREFIX):
            if record := self._records.read(key):
                found[key.removeprefix(PREFIX)] = record
        return dict(sorted(found.items(), key=lambda item: -item[1]["saved"]))


def _title(record: Record) -> str:
    """A draft's title, or else its file's name, without reading its grid."""
    first_line: str = record["level"].partition("\n")[0]
    if first_line.startswith("title: "):
        return first_line.removeprefix("title: ")
    return Origin(record["file"]).file_name


def _new_name() -> str:
    return digest(str(time_ns()))
