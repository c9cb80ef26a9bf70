"""The worlds whose intros the player has seen."""

from game.session.store.records import Records
from game.session.store.schema import blank, digest
from game.session.worlds import World


class Intros:
    def __init__(self, records: Records, game_id: str) -> None:
        """`game_id` names the site and the pack, since several may share one storage."""
        self._records = records
        self._key = f"intros/{digest(game_id)}"

    def is_due(self, world: World) -> bool:
        """Whether a world has an intro that the player has yet to see."""
        seen = (self._records.read(self._key) or blank(self._key))["worlds"]
        return bool(world.intro) and world.folder not in seen

    def note_seen(self, world: World) -> None:
        if self.is_due(world):
            self._records.merge(self._key, blank(self._key) | {"worlds": [world.folder]})
