"""The kinds of tile whose rules the player knows, from having won a level with them."""

from game.maze import Level
from game.maze.tiles import TileKind, kinds_of
from game.session.store.records import Records
from game.session.store.schema import blank

KEY = "learnt"


def unlearnt(records: Records, level: Level) -> set[TileKind]:
    """Those of a level's kinds of tile that were in no level that the player has won."""
    learnt = (records.read(KEY) or blank(KEY))["tiles"]
    return {kind for kind in kinds_of(level.tiles) if kind.noun not in learnt}


def note_win(records: Records, level: Level) -> None:
    if new := unlearnt(records, level):
        records.merge(KEY, blank(KEY) | {"tiles": sorted(kind.noun for kind in new)})
