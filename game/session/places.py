"""Where the player is, so that the next visit can go on from there."""

from enum import Enum
from typing import NamedTuple

from game.maze import Level, Run, format_level, parse_level
from game.session.records import Records, digest

ENDLESS_KEY = "place/endless"


class Kind(Enum):
    """A kind of place. Its value is as it is stored."""

    PACK = "pack"
    DAILY = "daily"
    ENDLESS = "endless"
    LOOSE = "loose"
    DRAFT = "draft"


class Place(NamedTuple):
    kind: Kind
    name: str  # in the pack or among the drafts; or a date, or a number
    level: Level | None = None  # unless the name is enough to find it
    challenge: str = ""  # the moves of a friend's finished run


class Places:
    def __init__(self, records: Records, copy: str) -> None:
        """`copy` tells this copy of the game from others that share its storage."""
        self._records = records
        self._key = f"place/{digest(copy)}"

    def last(self) -> Place | None:
        return self._read(self._key)

    def note(self, place: Place) -> None:
        self._write(self._key, place)

    def last_endless(self) -> Place | None:
        return self._read(ENDLESS_KEY)

    def note_endless(self, place: Place) -> None:
        self._write(ENDLESS_KEY, place)

    def _read(self, key: str) -> Place | None:
        record = self._records.read(key)
        if record is None:
            return None
        try:
            kind = Kind(record["kind"])
            if kind in (Kind.PACK, Kind.DRAFT):
                return Place(kind, record["name"])
            level = parse_level(record["level"], "saved.maze")
            return Place(kind, record["name"], level, Run.of(level, record["rival"]).moves)
        except ValueError:  # no such kind, or an InputError
            self._records.set_aside(key)
            return None

    def _write(self, key: str, place: Place) -> None:
        level = format_level(place.level) if place.level else ""
        self._records.write(
            key, kind=place.kind.value, name=place.name, level=level, rival=place.challenge
        )
