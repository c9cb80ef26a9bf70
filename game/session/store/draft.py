"""A level being designed, with its undo history and the file that it belongs to, if any."""

from time import time_ns

from game.design.drawing.blueprint import Blueprint, Pin
from game.maze import Cell, InputError, Level, format_level
from game.maze.file_names import safe_name
from game.maze.formats import Rewritten, parse_unfinished, rewrite
from game.maze.level import MAX_FILE_BYTES
from game.session.files import File, Origin
from game.session.store import draft_history, draft_marks, pack_records
from game.session.store.records import Records
from game.session.store.schema import Record, digest, now

PREFIX = "draft/"
UNTITLED_STEM = "level"


class Draft:
    """It is stored as it changes, so opening another loses nothing."""

    def __init__(self, records: Records, name: str, record: Record) -> None:
        """Raises InputError if the record holds no level."""
        self.name = name
        self.edited = False  # since it was opened
        self._records = records
        self._load(record)

    @property
    def level(self) -> Level:
        return self.blueprint.level

    @property
    def pin(self) -> Pin | None:
        """The chests, in the order that the designer intends."""
        return self.blueprint.pin

    @property
    def locks(self) -> frozenset[Cell]:
        """The cells that no suggestion may change."""
        return self.blueprint.locks

    @property
    def look(self) -> str | None:
        """The name of the built-in look that it is drawn in."""
        return self.blueprint.look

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
        return f"{safe_name(self.level.title, UNTITLED_STEM)}.maze"

    def content(self, name: str, held: bytes | None) -> Rewritten:
        """The level as a file called `name`, in the style of the bytes that the file has `held`,
        or else of the file that was opened. Raises InputError."""
        if held is None and name == self.origin.name:
            held = self._original.encode(errors="replace") or None
        return rewrite(self.level, name, held)

    def change(self, level: Level) -> None:
        """Takes another level, and keeps its marks. Raises InputError as `revise` does."""
        self.revise(self.blueprint.with_level(level))

    def revise(self, blueprint: Blueprint) -> None:
        """Raises InputError if the level's file would be too large to open again."""
        if len(format_level(blueprint.level).encode()) > MAX_FILE_BYTES:
            raise InputError("That is too long: a level file is at most 1 MB.")
        if blueprint != self.blueprint:
            self.future.clear()
            self._set_blueprint(blueprint, inverses=self.past)

    def undo(self) -> None:
        self._apply_last(self.past, inverses=self.future)

    def redo(self) -> None:
        self._apply_last(self.future, inverses=self.past)

    def saved(self, file: File) -> None:
        """Notes that a file now holds the level as it is."""
        title_gives_name = bool(safe_name(self.level.title, default=""))
        unnamed = not (self.has_own_file or title_gives_name) and file.name == self.suggested_name
        self._take_file_fields(file_fields(self.level, file) | {"unnamed": unnamed})
        self._store()

    def sync(self) -> None:
        """Loads any change that another tab has stored for this draft."""
        record = self._records.read(PREFIX + self.name)
        if record and (self._differs_from(record) or record["seen"] != self.origin.seen):
            try:
                self._load(record)
            except InputError:
                self._records.set_aside(PREFIX + self.name)

    def _differs_from(self, record: Record) -> bool:
        """Whether a record has another level or other marks than this draft last stored."""
        return (record["level"], draft_marks.stored(record)) != (self._text, self._marks)

    def _load(self, record: Record) -> None:
        marks = draft_marks.stored(record)
        self.blueprint = draft_marks.read(parse_unfinished(record["level"]), marks)
        self.past: list[str] = list(record["past"])  # patches, as is `future`
        self.future: list[str] = list(record["future"])
        self._text: str = record["level"]  # as stored, as is `_marks`
        self._marks = marks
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
            blueprint = draft_history.patched(self.blueprint, patches.pop())
        except ValueError:
            patches.clear()  # each older patch needs the result of the damaged one
        else:
            self._set_blueprint(blueprint, inverses)

    def _set_blueprint(self, blueprint: Blueprint, inverses: list[str]) -> None:
        inverses.append(draft_history.patch_from(blueprint, to=self.blueprint))
        self.blueprint, self.edited = blueprint, True
        self._store()

    def _move_out_of_packs(self, theirs: Record) -> bool:
        """If a pack uses this draft, stores another tab's version under a new name, so that the
        pack gets the latest edit. Returns whether it did, which needs room for both."""
        if not pack_records.packs_using(self._records, self.name):
            return False
        key = PREFIX + new_name(self._records)
        self._records.write(key, **theirs)
        if refused := self._records.unsaved(key):
            self._records.remove(key)
        return not refused

    def _store(self) -> None:
        """Stores the draft, and keeps any version that another tab has stored meanwhile. One of
        the two gets a new name: this one, unless packs know it by its name."""
        theirs = self._records.read(PREFIX + self.name)
        if theirs and self._differs_from(theirs) and not self._move_out_of_packs(theirs):
            self.name = new_name(self._records)
        self._text, self._marks = format_level(self.level), draft_marks.written(self.blueprint)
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
            **dict(zip(draft_marks.FIELDS, self._marks, strict=True)),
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
