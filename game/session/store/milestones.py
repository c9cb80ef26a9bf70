"""Worlds that are finished. Each is celebrated once, even if the game is closed in between."""

from game.maze.packs import Entry, Pack
from game.session.store.progress import Progress
from game.session.store.records import Records
from game.session.store.schema import digest
from game.session.worlds import World, worlds_of


class Milestones:
    def __init__(self, records: Records, progress: Progress, game_id: str) -> None:
        """`game_id` names the site and the pack, since several may share one storage."""
        self._records, self._progress = records, progress
        self._key = f"milestone/{digest(game_id)}"

    def note_first_win(self, pack: Pack, folder: str) -> None:
        """Makes a celebration due, if the win finished its world. A lone level has none."""
        if len(pack.entries) > 1 and self._finished(pack, folder):
            self._records.write(self._key, world=folder)

    def due(self, pack: Pack) -> World | None:
        """The world that was finished, until that has been celebrated."""
        record = self._records.read(self._key)
        return self._finished(pack, record["world"]) if record else None

    def note_celebrated(self) -> None:
        self._records.remove(self._key)

    def unsolved(self, pack: Pack, after: str | None = None) -> list[Entry]:
        """The unsolved levels, starting after the entry named `after` and wrapping round."""
        names = [entry.name for entry in pack.entries]
        first = names.index(after) + 1 if after in names else 0
        in_turn = pack.entries[first:] + pack.entries[:first]
        return [entry for entry in in_turn if self._progress.best(entry.level) is None]

    def _finished(self, pack: Pack, folder: str) -> World | None:
        world = next((world for world in worlds_of(pack) if world.folder == folder), None)
        if world and all(self._progress.best(entry.level) for entry in world.entries):
            return world
        return None
