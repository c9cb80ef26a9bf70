"""A level being designed, with its undo history and the file that it belongs to, if any."""

import re
from time import time_ns

from game.maze import InputError, Level, format_level
from game.maze.formats import Rewritten, parse_unfinished, rewrite
from game.maze.level import MAX_FILE_BYTES
from game.session.files import File, Origin
from game.session.store import draft_history
from game.session.store.records import Records
from game.session.store.schema import Record, digest, now

PREFIX = "draft/"
LONGEST_FILE_STEM, UNTITLED_STEM = 60, "level"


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
        return bool(self.origin.name) and digest(self._text) != self._file_digest

    @property
    def asks_before_leaving(self) -> bool:
        """Whether it has been edited since it was opened, and its file lacks the changes."""
        return self.unsaved and self.edited

    @property
    def has_own_file(self) -> bool:
        """Whether Save goes to `origin`, and not to a new `suggested_name`."""
        return bool(self.origin.name) and not self._unnamed

    @property
    def suggested_name(self) -> str:
        return f"{self._stem or UNTITLED_STEM}.maze"

    @property
    def _stem(self) -> str:
        return re.sub(r"[\W_]+", "-", self.level.title.lower()).strip("-")[:LONGEST_FILE_STEM]

    def content(self, name: str, held: bytes | None) -> Rewritten:
        """The level as a file called `name`, in the style of the bytes that the file has `held`,
        or else of the file that was opened. Raises InputError."""
        if held is None and name == self.origin.name:
            held = self._original.encode(errors="replace") or None
        return rewrite(self.level, name, held)

    def change(self, level: Level) -> None:
        """Raises InputError if the level's file would be too large to open again."""
        if len(format_level(level).encode()) > MAX_FILE_BYTES:
            raise InputError("That is too long: a level file is at most 1 MB.")
        if level != self.level:
            self.future.clear()
            self._set_level(level, inverses=self.past)

    def undo(self) -> None:
        self._apply_last(self.past, inverses=self.future)

    def redo(self) -> None:
        self._apply_last(self.future, inverses=self.past)

    def saved(self, file: File) -> None:
        """Notes that a file now holds the level as it is."""
        unnamed = not (self.has_own_file or self._stem) and file.name == self.suggested_name
        self._take_file_fields(file_fields(self.level, file) | {"unnamed": unnamed})
        self._store()

    def sync(self) -> None:
        """Loads any change that another tab has stored for this draft."""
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
        self._original: str = fields["original"]  # the file's text, unless we would write the same
        self._file_digest: str = fields["filed"]  # a digest of the level as its file has it
        self._unnamed: bool = fields["unnamed"]  # it was downloaded with no title to be named after

    def _apply_last(self, patches: list[str], inverses: list[str]) -> None:
        if not patches:
            return
        try:
            level = draft_history.patched(self.level, patches.pop())
        except ValueError:
            patches.clear()  # each older patch needs the result of the damaged one
        else:
            self._set_level(level, inverses)

    def _set_level(self, level: Level, inverses: list[str]) -> None:
        inverses.append(draft_history.patch_from(level, to=self.level))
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
            filed=self._file_digest,
            original=self._original,
            unnamed=self._unnamed,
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
        "unnamed": False,
    }


def new_name(records: Records) -> str:
    name = digest(str(time_ns()))
    while records.text(PREFIX + name) is not None:  # a browser's clock is coarse
        name = digest(name)
    return name
