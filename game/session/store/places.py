"""Where the player is and has been, so that every level that was opened can be found again."""

from collections.abc import Iterator
from enum import Enum
from typing import NamedTuple

from game.maze import Level, Result, Run, format_level, parse_level
from game.session.store.records import Records
from game.session.store.schema import Record, blank, digest, now


class PlaceKind(Enum):
    """A kind of place. Its value is as it is stored."""

    PACK = "pack"
    DAILY = "daily"
    ENDLESS = "endless"
    STANDALONE = "loose"
    DRAFT = "draft"
    PACK_DRAFT = "pack draft"


class Place(NamedTuple):
    kind: PlaceKind
    name: str  # in the pack or among the drafts or their packs; or a date, or a number
    level: Level | None = None  # unless the name is enough to find it
    challenge: Result | None = None  # a friend's finished run, stored as "rival"


class Places:
    def __init__(self, records: Records, game_id: str) -> None:
        """`game_id` names the site and the pack, since several may share one storage."""
        self._records = records
        self._key = f"place/{digest(game_id)}"
        self._noted: tuple[Place, str | None] | None = None  # with its text in storage

    def last(self) -> Place | None:
        return self._read(self._key)

    def last_entry_name(self) -> str:
        """The name of the pack's level that the player was at last, or nothing."""
        record = self._records.read(self._key) or blank(self._key)
        name: str = record["name" if record["kind"] == PlaceKind.PACK.value else "entry"]
        return name

    def levels_at(self, kind: PlaceKind, name: str) -> list[Level]:
        """Every level that was opened under a name, latest first. None is ever forgotten, and
        that is how a day keeps its grid when the generator changes."""
        return [place.level for place in self.recent(kind=kind.value, name=name) if place.level]

    def note(self, place: Place) -> None:
        """Records where the player is. It is cheap enough to call at every step."""
        if self._noted == (place, self._records.text(self._key)):
            return
        fields = _fields(place)
        for key, recent in as_recent(fields).items():
            self._records.write(key, **recent | {"opened": now()})
        if place.kind is not PlaceKind.PACK:
            fields["entry"] = self.last_entry_name()
        self._records.write(self._key, **fields)
        self._noted = place, self._records.text(self._key)

    def recent(self, **wanted: str) -> Iterator[Place]:
        """The opened levels that are in no pack, latest first. `wanted` filters by stored field."""
        stored = self._records.read_all("recent/")
        for key in sorted(stored, key=lambda key: -stored[key]["opened"]):
            matches = all(stored[key][field] == value for field, value in wanted.items())
            if matches and (place := self._read(key)):
                yield place

    def _read(self, key: str) -> Place | None:
        record = self._records.read(key)
        if record is None:
            return None
        try:
            kind = PlaceKind(record["kind"])
            if kind in (PlaceKind.PACK, PlaceKind.DRAFT, PlaceKind.PACK_DRAFT):
                return Place(kind, record["name"])
            level = parse_level(record["level"], "saved.maze")
            run = Run.of(level, record["rival"])
        except ValueError:  # no such kind, or an InputError
            self._records.set_aside(key)
            return None
        challenge = Result(run, record["rival_helped"]) if run.won else None
        return Place(kind, record["name"], level, challenge)


def as_recent(place: Record) -> dict[str, Record]:
    """The record by which the level at a place can be found again, if the place holds one."""
    if not place["level"]:
        return {}
    name = digest(" ".join(place[field] for field in ("kind", "name", "level", "rival")))
    return {f"recent/{name}": blank("recent") | place}


def _fields(place: Place) -> Record:
    return {
        "kind": place.kind.value,
        "name": place.name,
        "level": format_level(place.level) if place.level else "",
        "rival": place.challenge.run.moves if place.challenge else "",
        "rival_helped": place.challenge is not None and place.challenge.helped,
    }
