"""All the stored drafts."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from functools import cache, partial
from pathlib import PurePath
from typing import NamedTuple

from game.maze import InputError, Level, format_level
from game.maze.classify.foreign import is_workbook
from game.maze.formats import parse_unfinished
from game.maze.formats.heading import field_in
from game.session.files import File, Origin
from game.session.store import pack_records
from game.session.store.draft import PREFIX, Draft, file_fields, new_name
from game.session.store.records import Records
from game.session.store.schema import Record, blank, now

LAST_OPEN_KEY = "place/editor"
CLIPBOARD_KEY = "clipboard"
NEW_LEVEL = Level.blank(11, 9)
MICROSECONDS = 1_000_000  # in a second
# The seconds since 1970 that every platform can turn into a local date.
EARLIEST_TIME, LATEST_TIME = 86_400, 2**32


class Listing(NamedTuple):
    """What a list of drafts shows of one."""

    name: str
    title: str
    saved: datetime
    level: Callable[[], Level | None]  # reading a grid takes time, so it waits until it is shown


class Drafts:
    def __init__(self, records: Records) -> None:
        self._records = records

    @property
    def at_risk(self) -> bool:
        """Whether closing the game now would lose a designer's work."""
        return self._records.unsaved(PREFIX) or self._records.unsaved(pack_records.PREFIX)

    @property
    def clipboard(self) -> str:
        """The cells that were last copied in any draft, as text."""
        record = self._records.read(CLIPBOARD_KEY)
        return str(record["text"]) if record else ""

    @clipboard.setter
    def clipboard(self, text: str) -> None:
        self._records.write(CLIPBOARD_KEY, text=text)

    def of(self, level: Level, file: File | None = None) -> Draft:
        """A draft of a level. A stored draft with the same text is reused if it belongs to the
        same file, or has no file, was never edited and is in no pack. Otherwise it is new."""
        if file and is_workbook(file.data, file.name):  # which is never written to
            level, file = replace(level, title=level.title or PurePath(file.name).stem), None
        text, file_name = format_level(level), file.name if file else ""
        name, record = new_name(self._records), blank("draft") | {"level": text, "untouched": True}
        in_packs = pack_records.used_drafts(self._records)
        for stored_name, stored in self._records.latest_first(PREFIX).items():
            alike = stored["level"] == text and stored["file"] == file_name
            if alike and (file or (stored["untouched"] and stored_name not in in_packs)):
                name, record = stored_name, stored
                break
        record["saved"] = now()
        if file:
            record |= file_fields(level, file)
        self._records.write(PREFIX + name, **record)
        return Draft(self._records, name, record)

    def add(self, level: Level, name: str | None = None) -> Draft:
        """A new draft of a level, whatever others there are. Any `name` must be unused."""
        name = name or new_name(self._records)
        record = blank(PREFIX) | {"level": format_level(level), "untouched": True, "saved": now()}
        self._records.write(PREFIX + name, **record)
        return Draft(self._records, name, record)

    def open(self, name: str | None = None) -> Draft:
        """The draft of this name, or else the one last open or last changed, or else a new one."""
        stored = self._records.latest_first(PREFIX)
        if name is None and (last_open := self._records.read(LAST_OPEN_KEY)):
            name = last_open["name"]
        candidates = [name, *stored] if name in stored else list(stored)
        for candidate in candidates:
            try:
                return Draft(self._records, candidate, stored[candidate])
            except InputError:
                self._records.set_aside(PREFIX + candidate)
        return self.of(NEW_LEVEL)

    def note_open(self, draft: Draft) -> None:
        self._records.write(LAST_OPEN_KEY, kind="draft", name=draft.name)

    def packs_using(self, draft: Draft) -> dict[str, str]:
        """The title of each pack that has a draft as a level, by the pack's name."""
        return pack_records.packs_using(self._records, draft.name)

    def delete(self, draft: Draft) -> None:
        """Deletes a draft, which takes it out of any pack."""
        pack_records.note_deleted(self._records, draft.name)
        self._records.remove(PREFIX + draft.name)

    def listed(self) -> list[Listing]:
        """Every draft, latest first."""
        listings = []
        for name, record in self._records.latest_first(PREFIX).items():
            level = cache(partial(_level, record))
            listings.append(Listing(name, _title(record), saved_time(record), level))
        return listings


def saved_time(record: Record) -> datetime:
    """When a draft or a pack was last changed, in local time."""
    seconds = min(max(record["saved"] // MICROSECONDS, EARLIEST_TIME), LATEST_TIME)
    return datetime.fromtimestamp(seconds)


def _level(record: Record) -> Level | None:
    try:
        return parse_unfinished(record["level"])
    except InputError:
        return None


def _title(record: Record) -> str:
    """A draft's title, or else its file's name, without reading its grid."""
    name, text = field_in(record["level"].partition("\n")[0]) or ("", "")
    return text.strip() if name == "title" else Origin(record["file"]).file_name
