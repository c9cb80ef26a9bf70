"""Many levels from one frame. Each keeps the frame's junctions, and has its own distances."""

from game.design.edits import CURRENTS, Turn
from game.design.practice.frames import MAYBE_CHEST, Rows
from game.design.seeded_random import SeededRandom
from game.maze.tiles import CHEST, FLOOR, ICE, WALL

LONG_SIDE, SHORT_SIDE = 9, 7  # the most that a phone shows whole, with cells that are easy to tap
MOST_ADDED = 3  # rows, and as many columns
RIDES_ALONG_A_ROW = ICE, CURRENTS["L"], CURRENTS["R"]


def varied(frame: Rows, random: SeededRandom) -> Rows:
    """A frame with some of its optional chests, with rows and columns added, and turned."""
    rows = tuple(
        "".join(random.pick((CHEST, FLOOR)) if tile == MAYBE_CHEST else tile for tile in row)
        for row in frame
    )
    for widest in LONG_SIDE, SHORT_SIDE:
        for _ in range(1 + random.below(min(widest - len(rows[0]), MOST_ADDED))):
            rows = widened(rows, 1 + random.below(len(rows[0]) - 1))
        rows = Turn.ROTATE.rows(rows)
    for turn in Turn:
        if random.chance(50):
            rows = turn.rows(rows)
    return rows


def bare(frame: Rows) -> Rows:
    """A frame as it stands, with none of its optional chests."""
    return tuple(row.replace(MAYBE_CHEST, FLOOR) for row in frame)


def widened(rows: Rows, column: int) -> Rows:
    """A grid with a new column before this one, which carries on each wall, way and ride."""
    return tuple(
        row[:column] + _between(row[column - 1], row[column]) + row[column:] for row in rows
    )


def _between(left: str, right: str) -> str:
    return next((tile for tile in (WALL, *RIDES_ALONG_A_ROW) if tile in (left, right)), FLOOR)
