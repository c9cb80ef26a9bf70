"""Tiles that come in pairs: a key with its gate, and a tunnel with its twin."""

from game.design.edits import paint
from game.maze import FLOOR, InputError, Level
from game.maze.tiles import GATE_OF, KEYS, TUNNELS

TUNNELS_IN_TURN = (*TUNNELS[1:], TUNNELS[0])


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
        raise InputError(f"a level has at most {len(KEYS)} keys")
    return keys[0]


def next_tunnel(level: Level) -> str:
    """A twin that a tunnel lacks, or else the first free digit. Raises InputError if none is."""
    tunnels = lone_tunnels(level) or [each for each in TUNNELS_IN_TURN if each not in level.tiles]
    if not tunnels:
        raise InputError(f"a level has at most {len(TUNNELS)} pairs of tunnels")
    return tunnels[0]


def without_leftovers(before: Level, after: Level) -> Level:
    """An edited level, less the gates of each key that the edit took, and the twin of each tunnel.
    A key outlasts its gates, so that they can be drawn again elsewhere."""
    gates = [GATE_OF[key] for key in before.keys if key not in after.keys]
    twins = [tunnel for tunnel in lone_tunnels(after) if before.cells.count(tunnel) > 1]
    cells = [cell for symbol in gates + twins for cell in after.find(symbol)]
    return paint(after, cells, FLOOR) if cells else after
