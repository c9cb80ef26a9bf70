"""Stored facts. Each is a JSON record under a key of its own: see docs/formats.md."""

import json
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from typing import Any, Protocol

VERSION = 1
DIGEST_LENGTH = 24
Record = dict[str, Any]

# The fields of each kind of record. A key is the kind, then "/" and a name if there are several.
FIELDS: dict[str, dict[str, type]] = {
    "best": {"unaided": list, "helped": list},
    "run": {"moves": str, "helped": bool},
    "daily": {"moves": str},
    "draft": {"level": str, "file": str, "seen": str, "filed": str, "saved": int},
    "place": {"kind": str, "name": str, "level": str, "rival": str},
    "settings": {"sound": bool, "meter": bool, "calm": bool},
    "aside": {"key": str, "text": str},
}


class Storage(Protocol):
    """Text under keys. Any method may raise OSError."""

    def get(self, key: str) -> str | None: ...
    def set(self, key: str, text: str | None) -> None: ...
    def names(self) -> list[str]: ...


class Records:
    """Storage that never raises, and never writes over what it could not read."""

    def __init__(self, storage: Storage, tell: Callable[[str], None]) -> None:
        self._storage, self._tell = storage, tell
        self._unsaved: dict[str, str | None] = {}  # what storage refused, kept until the game ends
        self._unreadable: set[str] = set()

    def unsaved(self, prefix: str = "") -> bool:
        """Whether storage has refused a record whose key starts this way."""
        return any(text and key.startswith(prefix) for key, text in self._unsaved.items())

    def read(self, key: str) -> Record | None:
        """A record, if there is a sound one. One that is damaged or newer is set aside."""
        text = self.text(key)
        if text is None:
            return None
        record = parse(key, text)
        if record is None:
            self.set_aside(key)
        return record

    def write(self, key: str, **fields: object) -> None:
        self.read(key)  # which first moves a damaged record out of the way
        self._store(key, json.dumps({"version": VERSION, **fields}))

    def remove(self, key: str) -> None:
        self._store(key, None)

    def keys(self, prefix: str = "") -> list[str]:
        try:
            stored = self._storage.names()
        except OSError:
            stored = []
        removed = {key for key, text in self._unsaved.items() if text is None}
        return sorted(key for key in {*stored, *self._unsaved} - removed if key.startswith(prefix))

    def text(self, key: str) -> str | None:
        """What is under a key, sound or not."""
        if key in self._unsaved:
            return self._unsaved[key]
        try:
            return self._storage.get(key)
        except OSError:
            self._unreadable.add(key)  # it may hold something, so it must not be written over
            return None

    def set_aside(self, key: str) -> None:
        """Moves what is under a key to where nothing will overwrite it."""
        text = self.text(key)
        if text is None:
            return
        if not self.keep_aside(key, text):
            self._unreadable.add(key)  # with no copy made, the original must stay
        self.remove(key)

    def keep_aside(self, key: str, text: str) -> bool:
        """Keeps a copy of text that cannot be used, and returns whether storage took it."""
        self._tell("Some saved data is damaged or from a newer version. It has been set aside.")
        record = {"version": VERSION, "key": key, "text": text}
        return self._store(f"aside/{digest(key + text)}", json.dumps(record))

    def _store(self, key: str, text: str | None) -> bool:
        if key not in self._unreadable:
            with suppress(OSError):
                self._storage.set(key, text)
                self._unsaved.pop(key, None)
                return True
        if not self._unsaved:
            self._tell("The game cannot save here: storage is blocked or full. You can still play.")
        self._unsaved[key] = text
        return False


def digest(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()[:DIGEST_LENGTH]


def kind_of(key: str) -> str:
    return key.partition("/")[0]


def parse(key: str, text: str) -> Record | None:
    """The record in some text, if it is of this version and has the fields that its key needs."""
    try:
        record = json.loads(text)
    except (ValueError, RecursionError):
        return None
    fields = FIELDS.get(kind_of(key))
    if not fields or not isinstance(record, dict) or record.get("version") != VERSION:
        return None
    if not all(_is_a(record.get(name), kind) for name, kind in fields.items()):
        return None
    return record


def _is_a(value: object, kind: type) -> bool:
    """Whether a field's value is of its type. Lists hold only strings."""
    if isinstance(value, list) and not all(isinstance(item, str) for item in value):
        return False
    return isinstance(value, kind)
