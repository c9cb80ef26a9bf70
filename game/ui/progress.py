"""What the game remembers: results, runs under way, settings and drafts. See docs/formats.md.

Each fact is a JSON record under a key of its own, read again before every write, so that two tabs
do not undo each other. Only moves are stored; steps and stars are worked out from them.
"""

import json
import re
from collections.abc import Callable
from contextlib import suppress
from datetime import date, timedelta
from hashlib import sha256
from typing import Any, NamedTuple, Protocol

from game.maze import InputError, Level, MoveError, Run

VERSION = 1
EXPORT_FORMAT = "treasure-maze-progress"
MAX_EXPORT_BYTES = 20_000_000
KEY = re.compile(r"[a-z]+(/[a-z0-9-]{1,40})?")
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


class Result(NamedTuple):
    run: Run
    helped: bool


def grid_key(level: Level) -> str:
    """A name for a grid, which a new title or file name does not change."""
    return digest("\n".join(level.rows))


class Progress:
    def __init__(self, storage: Storage, tell: Callable[[str], None]) -> None:
        self._storage, self._tell = storage, tell
        self._unsaved: dict[str, str | None] = {}  # what storage refused, kept until the game ends
        self._unreadable: set[str] = set()

    @property
    def failing(self) -> bool:
        return bool(self._unsaved)

    @property
    def losing_drafts(self) -> bool:
        """Whether closing the game now would lose a designer's work."""
        return any(text and key.startswith("draft/") for key, text in self._unsaved.items())

    def read(self, key: str) -> Record | None:
        """A record, if there is a sound one. One that is damaged or newer is set aside."""
        text = self._get(key)
        if text is not None and (record := _parse(key, text)):
            return record
        self.set_aside(key)
        return None

    def write(self, key: str, **fields: object) -> None:
        self.read(key)
        self._set(key, json.dumps({"version": VERSION, **fields}))

    def remove(self, key: str) -> None:
        self._set(key, None)

    def set_aside(self, key: str) -> None:
        """Moves what is under a key to where nothing will overwrite it."""
        if (text := self._get(key)) is None:
            return
        if not self._put_aside(key, text):
            self._unreadable.add(key)  # with no copy made, the original must stay
        self._set(key, None)

    def keys(self, kind: str = "") -> list[str]:
        try:
            stored = self._storage.names()
        except OSError:
            stored = []
        keys = {*stored, *self._unsaved}
        return sorted(key for key in keys if key.startswith(kind) and self._unsaved.get(key, True))

    def best(self, level: Level) -> Result | None:
        """The best finished run. Of two equally short, the one without help."""
        return min(self._results(level), key=lambda r: (r.run.steps, r.helped), default=None)

    def finish(self, result: Result) -> None:
        """Records a finished run. The best with help and the best without are both kept."""
        level = result.run.level
        self._write_results(f"best/{grid_key(level)}", [*self._results(level), result])

    def under_way(self, level: Level) -> Result:
        """The run in progress, which at first has no steps."""
        key = f"run/{grid_key(level)}"
        if record := self.read(key):
            try:
                return Result(Run.of(level, record["moves"]), record["helped"])
            except MoveError:
                self.set_aside(key)
        return Result(Run.of(level), False)

    def keep(self, result: Result) -> None:
        """Records the run in progress."""
        self.write(
            f"run/{grid_key(result.run.level)}", moves=result.run.moves, helped=result.helped
        )

    def streak(self, today: date) -> int:
        """Daily mazes solved on days in a row, up to today or, while it is unsolved, yesterday."""
        day, days = today if self.read(f"daily/{today}") else today - timedelta(1), 0
        while self.read(f"daily/{day - timedelta(days)}"):
            days += 1
        return days

    def export(self) -> bytes:
        texts = {key: text for key in self.keys() if (text := self._get(key)) is not None}
        return json.dumps({"format": EXPORT_FORMAT, "version": VERSION, "records": texts}).encode()

    def merge(self, data: bytes) -> int:
        """Adds an export to what is here, losing nothing of either, and counts its results."""
        try:
            export = json.loads(data) if len(data) <= MAX_EXPORT_BYTES else {}
            kind, version, texts = export["format"], export["version"], dict(export["records"])
        except (ValueError, TypeError, KeyError, RecursionError):
            kind = None
        if kind != EXPORT_FORMAT or not all(isinstance(text, str) for text in texts.values()):
            raise InputError("This is not a progress file from Treasure Maze.")
        if version != VERSION:
            raise InputError("This progress file is from a newer Treasure Maze.")
        for key, text in texts.items():
            theirs = _parse(key, text) if KEY.fullmatch(str(key)) else None
            if theirs is None:
                self._put_aside(str(key), text)
            elif (ours := self.read(key)) is None:
                self._set(key, text)
            elif key.startswith("best/"):  # which is best shows only once they are replayed
                self.write(key, **{f: sorted({*ours[f], *theirs[f]}) for f in FIELDS["best"]})
            elif key.startswith("draft/") and ours["level"] != theirs["level"]:
                self._set(f"draft/{digest(text)}", text)
        return sum(str(key).startswith("best/") for key in texts)

    def _results(self, level: Level) -> list[Result]:
        key = f"best/{grid_key(level)}"
        record = self.read(key) or {"unaided": [], "helped": []}
        stored = [(moves, kind == "helped") for kind in FIELDS["best"] for moves in record[kind]]
        results = []
        for moves, helped in stored:
            with suppress(MoveError):
                if (run := Run.of(level, moves)).complete:
                    results.append(Result(run, helped))
        if len(results) < len(stored):
            self.set_aside(key)
            self._write_results(key, results)
        return results

    def _write_results(self, key: str, results: list[Result]) -> None:
        results = sorted(results, key=lambda result: result.run.steps)
        unaided, helped = (
            [r.run.moves for r in results if r.helped == h][:1] for h in (False, True)
        )
        self.write(key, unaided=unaided, helped=helped)

    def _put_aside(self, key: str, text: str) -> bool:
        self._tell("Some saved data is damaged or from a newer version. It has been set aside.")
        record = {"version": VERSION, "key": key, "text": text}
        return self._set(f"aside/{digest(key + text)}", json.dumps(record))

    def _get(self, key: str) -> str | None:
        if key in self._unsaved:
            return self._unsaved[key]
        try:
            return self._storage.get(key)
        except OSError:
            self._unreadable.add(key)  # it may hold something, so it must not be written over
            return None

    def _set(self, key: str, text: str | None) -> bool:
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
    return sha256(text.encode(errors="replace")).hexdigest()[:24]


def _parse(key: str, text: str) -> Record | None:
    """The record in some text, if it is of this version and has the fields that its key needs."""
    try:
        record = json.loads(text)
    except (ValueError, RecursionError):
        return None
    fields = FIELDS.get(key.partition("/")[0])
    if not fields or not isinstance(record, dict) or record.get("version") != VERSION:
        return None
    for name, kind in fields.items():
        value = record.get(name)
        if not isinstance(value, kind) or (
            isinstance(value, list) and set(map(type, value)) - {str}
        ):
            return None
    return record
