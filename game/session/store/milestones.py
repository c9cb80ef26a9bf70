"""Worlds that are finished. Each wins its relic, and is celebrated once, even if the game is closed
in between."""

from game.maze.packs import Entry, Pack
from game.session.store.progress import Progress
from game.session.store.records import Records
from game.session.store.schema import digest
from game.session.worlds import World, main_entries, world_in


class Milestones:
    def __init__(self, records: Records, progress: Progress, game_id: str) -> None:
        """`game_id` names the site and the pack, since several may share one storage."""
        self._records, self._progress = records, progress
        self._key = f"milestone/{digest(game_id)}"

    def has_relic(self, world: World) -> bool:
        """Whether a world's relic is won, which it is while each of its levels has a result."""
        return all(self._progress.best(entry.level) for entry in world.entries)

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

    def brings_ending(self, pack: Pack, finished: World) -> bool:
        """Whether a finished world's celebration is the ending: it is on the main path, and no
        level there is unsolved. So a player who skipped some gets it with the last of those."""
        return not finished.side and not self.unsolved(pack)

    def following(self, pack: Pack, finished: World) -> Entry | None:
        """The level that a finished world leads to: the main path's next that is unsolved. None
        after a side path, which leads back to the map, and at the ending."""
        left = [] if finished.side else self.unsolved(pack, after=finished.entries[-1].name)
        return left[0] if left else None

    def unsolved(self, pack: Pack, after: str | None = None) -> list[Entry]:
        """The main path's unsolved levels, from after the entry named `after`, wrapping round."""
        entries = main_entries(pack)
        names = [entry.name for entry in entries]
        first = names.index(after) + 1 if after in names else 0
        in_turn = entries[first:] + entries[:first]
        return [entry for entry in in_turn if self._progress.best(entry.level) is None]

    def _finished(self, pack: Pack, folder: str) -> World | None:
        world = world_in(pack, folder)
        return world if world and self.has_relic(world) else None
