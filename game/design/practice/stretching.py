"""Many levels from one frame. Each keeps the frame's junctions, and has its own distances."""

from game.design.edits import CURRENTS, Turn
from game.design.practice.frames import MAYBE_CHEST, Rows
from game.design.seeded_random import SeededRandom
from game.maze.tiles import CHEST, FLOOR, GATES, ICE, WALL

MOST_COLUMNS, MOST_ROWS = 9, 7  # which a phone shows whole, upright or on its side
MOST_ADDED = 3  # columns, and as many rows


def varied(frame: Rows, random: SeededRandom) -> Rows:
    """A frame with some of its optional chests, with columns and rows added, and turned."""
    rows = tuple(
        "".join(random.pick((CHEST, FLOOR)) if tile == MAYBE_CHEST else tile for tile in row)
        for row in frame
    )
    for most in MOST_COLUMNS, MOST_ROWS:
        for _ in range(1 + random.below(min(most - len(rows[0]), MOST_ADDED))):
            rows = widened(rows, 1 + random.below(len(rows[0]) - 1))
        rows = Turn.ROTATE.rows(rows)
    for turn in Turn:
        if random.chance(50) and len(turned := turn.rows(rows)) <= MOST_ROWS:
            rows = turned
    return rows


def bare(frame: Rows) -> Rows:
    """A frame as it stands, with none of its optional chests."""
    return tuple(row.replace(MAYBE_CHEST, FLOOR) for row in frame)


def widened(rows: Rows, column: int) -> Rows:
    """A grid with a new column before this one, which carries on each wall, way and ride."""
    return tuple(
        row[:column] + _between({row[column - 1], row[column]}) + row[column:] for row in rows
    )


def _between(sides: set[str]) -> str:
    if sides.difference(GATES) == {ICE}:  # a gate at the end of a slide must stay its brake
        return ICE
    return next((tile for tile in (WALL, CURRENTS["L"], CURRENTS["R"]) if tile in sides), FLOOR)
