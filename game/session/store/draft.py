"""A level being designed, with its undo history and the file that it belongs to, if any."""

from time import time_ns

from game.maze import InputError, Level, format_level
from game.maze.formats import parse_unfinished
from game.maze.level import MAX_FILE_BYTES
from game.session.files import File, Origin
from game.session.store import draft_history
from game.session.store.records import Records
from game.session.store.schema import Record, digest, now

PREFIX = "draft/"


class Draft:
    """It is stored as it changes, so opening another loses nothing."""

    def __init__(self, records: Records, name: str, record: Record) -> None:
        """Raises InputError if the record holds no level."""
        self.name = name
        self.edited = False  # since it was opened
        self._records = records
        self._load(record)

    @property
    def unsaved(self) -> bool:
        """Whether it has changes that its file lacks."""
        return bool(self.origin.name) and digest(self._text) != self._filed

    def change(self, level: Level) -> None:
        """Raises InputError if the level's file would be too large to open again."""
        if len(format_level(level).encode()) > MAX_FILE_BYTES:
            raise InputError("That is too long: a level file is at most 1 MB.")
        if level != self.level:
            self.future.clear()
            self._become(level, way_back=self.past)

    def undo(self) -> None:
        self._travel(self.past, way_back=self.future)

    def redo(self) -> None:
        self._travel(self.future, way_back=self.past)

    def saved(self, file: File) -> None:
        """Notes that a file now holds the level as it is."""
        self._take_file_fields(file_fields(self.level, file))
        self._store()

    def sync(self) -> None:
        """Takes on what another tab has made of this draft."""
        record = self._records.read(PREFIX + self.name)
        if record and (record["level"], record["seen"]) != (self._text, self.origin.seen):
            try:
                self._load(record)
            except InputError:
                self._records.set_aside(PREFIX + self.name)

    def _load(self, record: Record) -> None:
        self.level = parse_unfinished(record["level"])
        self.past: list[str] = list(record["past"])  # patches, as is `future`
        self.future: list[str] = list(record["future"])
        self._text: str = record["level"]  # as stored
        self._take_file_fields(record)

    def _take_file_fields(self, fields: Record) -> None:
        self.origin = Origin(fields["file"], fields["seen"])
        self.original: str = fields["original"]  # the file's text, if its form is its own
        self._filed: str = fields["filed"]  # a digest of the level as its file has it

    def _travel(self, patches: list[str], way_back: list[str]) -> None:
        if not patches:
            return
        try:
            level = draft_history.patched(self.level, patches.pop())
        except ValueError:
            patches.clear()  # those before a damaged one lead nowhere
        else:
            self._become(level, way_back)

    def _become(self, level: Level, way_back: list[str]) -> None:
        way_back.append(draft_history.patch_from(level, to=self.level))
        self.level, self.edited = level, True
        self._store()

    def _store(self) -> None:
        """Stores the draft, under a new name if another tab has changed it meanwhile."""
        theirs = self._records.read(PREFIX + self.name)
        if theirs and theirs["level"] != self._text:
            self.name = new_name(self._records)
        self._text = format_level(self.level)
        self._records.write(
            PREFIX + self.name,
            level=self._text,
            saved=now(),
            untouched=False,
            past=draft_history.latest(self.past),
            future=draft_history.latest(self.future),
            file=self.origin.name,
            seen=self.origin.seen,
            filed=self._filed,
            original=self.original,
        )


def file_fields(level: Level, file: File) -> Record:
    """What a draft's record says of a file that holds its level."""
    text, content = format_level(level), file.data.decode(errors="replace")
    original = "" if content == text else content
    return {
        "file": file.name,
        "seen": file.origin.seen,
        "filed": digest(text),
        "original": original,
    }


def new_name(records: Records) -> str:
    name = digest(str(time_ns()))
    while records.text(PREFIX + name) is not None:  # a browser's clock is coarse
        name = digest(name)
    return name
