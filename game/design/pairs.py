"""Tiles that come in pairs: a key with its gate, and a tunnel with its twin."""

from game.design.edits import paint
from game.maze import CHEST, FLOOR, InputError, Level
from game.maze.tiles import GATE_OF, GATES, KEYS, TUNNELS

TUNNELS_IN_TURN = (*TUNNELS[1:], TUNNELS[0])
SYMBOLS = (*KEYS, *GATES, *TUNNELS)
TOO_MANY_KEYS = f"a level has at most {len(KEYS)} keys"
TOO_MANY_TUNNELS = f"a level has at most {len(TUNNELS)} pairs of tunnels"


def keys_without_gates(level: Level) -> list[str]:
    return [key for key in level.keys if GATE_OF[key] not in level.tiles]


def missing_keys(level: Level) -> list[str]:
    """The keys that the level's gates lack."""
    return [key for key in KEYS if GATE_OF[key] in level.tiles and key not in level.tiles]


def lone_tunnels(level: Level) -> list[str]:
    return [tunnel for tunnel in TUNNELS_IN_TURN if level.cells.count(tunnel) == 1]


def next_key(level: Level) -> str:
    """A key that a gate lacks, or else the first free letter. Raises InputError if none is."""
    keys = missing_keys(level) or [key for key in KEYS if key not in level.tiles]
    if not keys:
        raise InputError(TOO_MANY_KEYS)
    return keys[0]


def next_tunnel(level: Level) -> str:
    """A twin that a tunnel lacks, or else the first free digit. Raises InputError if none is."""
    lone = lone_tunnels(level)
    return lone[0] if lone else free_tunnel(level)


def free_tunnel(*levels: Level) -> str:
    """The first digit that none of these levels has. Raises InputError if there is none."""
    for tunnel in TUNNELS_IN_TURN:
        if not any(tunnel in level.tiles for level in levels):
            return tunnel
    raise InputError(TOO_MANY_TUNNELS)


def without_leftovers(before: Level, after: Level) -> Level:
    """An edited level, less the gates of each key that the edit took, and the twin of each tunnel.
    A key outlasts its gates, so that they can be drawn again elsewhere."""
    gates = [GATE_OF[key] for key in before.keys if key not in after.keys]
    twins = [tunnel for tunnel in lone_tunnels(after) if before.cells.count(tunnel) > 1]
    cells = [cell for symbol in gates + twins for cell in after.find(symbol)]
    return paint(after, cells, FLOOR) if cells else after


def without_new_halves(before: Level, after: Level) -> Level:
    """An edited level with no half of a pair that the edit left alone: such a key becomes a plain
    chest, and a gate or a tunnel becomes floor."""
    for symbol in _halves(after) - _halves(before):
        after = paint(after, after.find(symbol), CHEST if symbol in KEYS else FLOOR)
    return after


def _halves(level: Level) -> set[str]:
    gates = [GATE_OF[key] for key in missing_keys(level)]
    return {*keys_without_gates(level), *gates, *lone_tunnels(level)}
