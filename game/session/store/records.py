"""Stored facts, each a JSON record under a key of its own, in storage that other tabs share."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Protocol

from game.session.store.merging import merge
from game.session.store.schema import Record, blank, digest, parse


class Storage(Protocol):
    """Text under keys. Any method may raise OSError."""

    def get(self, key: str) -> str | None: ...
    def set(self, key: str, text: str | None) -> None: ...
    def names(self) -> list[str]: ...


@dataclass
class _Change:
    """A write, or with no text a removal, that storage has yet to take."""

    base: str | None  # what storage was last known to hold
    text: str | None
    copies: list[str] = field(default_factory=list)  # keys to store first: they preserve `base`


class Records:
    """Storage that never raises, and never writes over what it has not read.

    A change that storage refuses is kept, is read back like any other, and is tried again.
    """

    def __init__(self, storage: Storage, tell: Callable[[str], None]) -> None:
        self._storage, self.tell = storage, tell
        self._waiting: dict[str, _Change] = {}
        self._warned = False

    def unsaved(self, prefix: str = "") -> bool:
        """Whether storage has yet to take a record whose key starts this way."""
        return any(change.text and key.startswith(prefix) for key, change in self._waiting.items())

    def read(self, key: str) -> Record | None:
        """A record, if there is a valid one. One that is damaged or newer is set aside."""
        text = self.text(key)
        if text is None:
            return None
        record = parse(key, text)
        if record is None:
            self.set_aside(key)
        return record

    def read_all(self, prefix: str) -> dict[str, Record]:
        return {key: record for key in self.keys(prefix) if (record := self.read(key))}

    def latest_first(self, prefix: str) -> dict[str, Record]:
        """The records of a kind that has `saved`, by the rest of their keys, latest first."""
        stored = sorted(self.read_all(prefix).items(), key=lambda item: -item[1]["saved"])
        return {key.removeprefix(prefix): record for key, record in stored}

    def write(self, key: str, /, **fields: object) -> None:
        """Sets some fields of a record, and leaves the others as they are."""
        before = self.read(key)
        after = (before or blank(key)) | fields
        if after != before:
            self._change(key, json.dumps(after))
            self._save(key)

    def merge(self, key: str, arriving: Record) -> set[str]:
        """Adds a record to any under its key, losing nothing. Returns the keys that changed."""
        here = self.read(key)
        merged = merge(key, here, arriving, base=None) if here else {key: arriving}
        record = merged.pop(key)
        changed = set()
        for other_key, other in merged.items():
            changed |= self.merge(other_key, other)
        if record != here:
            self.write(key, **record)
            changed.add(key)
        return changed

    def remove(self, key: str) -> None:
        self._change(key, None)
        self._save(key)

    def retry(self) -> None:
        """Tries again to store every change that storage has refused."""
        for key in list(self._waiting):
            self._try_storing(key)
        if self._warned and not self._waiting:
            self._warned = False
            self.tell("There is room again, and everything is saved.")

    def keys(self, prefix: str = "") -> list[str]:
        try:
            stored = self._storage.names()
        except OSError:
            stored = []
        removed = {key for key, change in self._waiting.items() if change.text is None}
        return sorted(key for key in {*stored, *self._waiting} - removed if key.startswith(prefix))

    def text(self, key: str) -> str | None:
        """What is under a key, valid or not."""
        change = self._waiting.get(key)
        try:
            stored = self._storage.get(key)
        except OSError:
            return change.text if change else None
        if change is None:
            return stored
        self._rebase(key, change, stored)
        return change.text

    def set_aside(self, key: str) -> None:
        """Moves what is under a key to where nothing will overwrite it."""
        text = self.text(key)
        if text is not None:
            self._change(key, None).copies.append(self._queue_copy_aside(key, text))
            self._save(key)

    def copy_aside(self, key: str, text: str) -> None:
        """Stores a copy of unusable text where nothing will overwrite it."""
        self._save(self._queue_copy_aside(key, text))

    def _queue_copy_aside(self, key: str, text: str) -> str:
        self.tell("Some saved data is damaged or from a newer version. It has been set aside.")
        aside = f"aside/{digest(key + text)}"
        self._change(aside, json.dumps(blank(aside) | {"key": key, "text": text}))
        return aside

    def _change(self, key: str, text: str | None) -> _Change:
        if key not in self._waiting:
            self._waiting[key] = _Change(self.text(key), text)
        self._waiting[key].text = text
        return self._waiting[key]

    def _rebase(self, key: str, change: _Change, stored: str | None) -> None:
        """Merges into a waiting change whatever another tab has stored meanwhile."""
        base, change.base = change.base, stored
        if stored is None or stored == base:
            return
        theirs = parse(key, stored)
        ours = parse(key, change.text) if change.text else None
        if theirs is None:
            change.copies.append(self._queue_copy_aside(key, stored))
        elif ours is None:
            change.text = stored
        else:
            merged = merge(key, theirs, ours, parse(key, base) if base else None)
            change.text = json.dumps(merged.pop(key))
            for other, record in merged.items():
                self._change(other, json.dumps(record))
                change.copies.append(other)

    def _save(self, key: str) -> None:
        if self._try_storing(key):
            self.retry()  # there may be room for more
        elif not self._warned:
            self._warned = True
            self.tell("The game cannot save here: storage is blocked or full. You can still play.")

    def _try_storing(self, key: str) -> bool:
        """Tries to store the change waiting under a key. Returns whether none is left."""
        change = self._waiting.get(key)
        if change is None:
            return True
        try:
            self._rebase(key, change, self._storage.get(key))
            if not all(map(self._try_storing, change.copies)):
                return False
            self._storage.set(key, change.text)
        except OSError:
            return False
        del self._waiting[key]
        return True
