"""The packs that the player has opened, each kept whole so that its file is not needed again."""

from dataclasses import replace
from typing import NamedTuple

from game.maze import flaws
from game.maze.pack_info import is_look
from game.maze.packs import Pack
from game.session.store.records import Records
from game.session.store.schema import digest, now

PREFIX = "shelf/"


class Shelved(NamedTuple):
    """A pack on the shelf. Its key outlasts a change of version, and its progress goes by that."""

    key: str
    pack: Pack


class Shelf:
    def __init__(self, records: Records, game_id: str) -> None:
        """`game_id` names the site and its own pack, since several may share one storage."""
        self._records = records
        self._playing_key = f"playing/{digest(game_id)}"

    def is_empty(self) -> bool:
        return not self._records.keys(PREFIX)

    def packs(self) -> list[Shelved]:
        """Every pack, latest first."""
        stored = self._records.read_all(PREFIX)
        latest_first = sorted(stored, key=lambda key: -stored[key]["saved"])
        return [shelved for key in latest_first if (shelved := self._read(key))]

    def put(self, pack: Pack, in_place_of: Shelved | None = None) -> Shelved:
        """Stores a pack, as a new one or as another version of one that is here."""
        pack = _as_kept(pack)
        text = pack.to_json()
        key = in_place_of.key if in_place_of else self._free_key(text)
        self._records.write(key, pack=text, saved=now())
        return Shelved(key, pack)

    def remove(self, shelved: Shelved) -> None:
        """Its progress stays, for when the same file is opened again."""
        self._records.remove(shelved.key)

    def find(self, pack: Pack) -> Shelved | None:
        """The pack here that is the same as one given, whatever their files were called."""
        same = (each for each in self.packs() if _contents(each.pack) == _contents(pack))
        return next(same, None)

    def other_version(self, pack: Pack) -> Shelved | None:
        """The pack here with the same title and author and the most grids in common, if any are.
        A title alone proves nothing: many a pack is called "My pack"."""

        def shared_grids(shelved: Shelved) -> int:
            return len(grids_of(shelved.pack) & grids_of(pack))

        namesakes = [each for each in self.packs() if _byline(each.pack) == _byline(pack)]
        return max(filter(shared_grids, namesakes), key=shared_grids, default=None)

    def playing(self) -> Shelved | None:
        """The pack that the player turned to last, unless that was the site's own."""
        record = self._records.read(self._playing_key)
        return self._read(record["key"]) if record and record["key"].startswith(PREFIX) else None

    def note_playing(self, shelved: Shelved | None) -> None:
        if shelved:
            self._records.write(self._playing_key, key=shelved.key)
        else:
            self._records.remove(self._playing_key)

    def _free_key(self, text: str) -> str:
        """A key that depends on the pack, so that two devices agree on it. The first choice is
        taken if this pack was here before, and was replaced by another version."""
        key = PREFIX + digest(text)
        while self._records.text(key) is not None:
            key = PREFIX + digest(key)
        return key

    def _read(self, key: str) -> Shelved | None:
        record = self._records.read(key)
        if record is None:
            return None
        pack = _parse(record["pack"])
        if pack is None:
            self._records.set_aside(key)
            return None
        return Shelved(key, pack)


def title_of(pack: Pack) -> str:
    """What a pack from a file or a link is called."""
    return pack.info.title or pack.name


def grids_of(pack: Pack) -> frozenset[tuple[str, ...]]:
    return frozenset(entry.level.rows for entry in pack.entries)


def _as_kept(pack: Pack) -> Pack:
    """A pack that follows no files. If it has a title, its file's name no longer matters."""
    return replace(pack, name=title_of(pack), broken={}, live=False)


def _contents(pack: Pack) -> tuple[object, ...]:
    return pack.entries, pack.info


def _byline(pack: Pack) -> tuple[str, str]:
    return title_of(pack).casefold(), pack.info.author.casefold()


def _parse(text: str) -> Pack | None:
    """The pack in a record, unless it is damaged. An import can bring any text at all."""
    try:
        pack = _as_kept(Pack.from_json(text))
        return pack if _is_playable(pack) else None
    except (ValueError, TypeError, AttributeError, LookupError, RecursionError):
        return None


def _is_playable(pack: Pack) -> bool:
    info = pack.info
    texts = [pack.name, info.title, info.author, info.description, info.ending]
    for world in info.worlds:
        texts += world.folder, world.title, world.intro, world.relic
    for name, level in pack.entries:
        texts += name, level.title, level.author, level.note, level.hint, *level.rows
    return (
        bool(pack.entries)
        and all(isinstance(text, str) for text in texts)
        and all(is_look(world.look) for world in info.worlds)
        and not any(flaws(entry.level) for entry in pack.entries)
    )
