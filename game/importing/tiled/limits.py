"""The limits that bound the time and memory that a Tiled map can take."""

from game.importing import MAX_SOURCE_BYTES
from game.maze import MAX_SIDE, InputError

FARTHEST = 2**31  # of a row or a column
MOST_BYTES = MAX_SOURCE_BYTES
MOST_FILES = MOST_LAYERS = 1000
MOST_CELLS = 32 * MAX_SIDE**2  # in all the layers
MOST_OBJECTS = MOST_LEFT_OUT = MAX_SIDE**2
MOST_TEMPLATE_BYTES = 64_000_000  # with each template counted once for every use
MOST_CORNERS = 10_000  # of one polygon
MOST_STEPS = MOST_CELLS  # in tracing all the shapes
# In JSON. Each takes far more memory than its text.
MOST_PARTS = 600_000  # lists, objects and strings
MOST_VALUES = MOST_CELLS + MOST_PARTS
TOO_WIDE = f"a grid has at most {MAX_SIDE} rows and columns, and this map's tiles spread further"


class Allowance:
    """A count of some things in a map, which raises InputError once it passes `most`."""

    def __init__(self, most: int, things: str) -> None:
        self._left = most
        self._refusal = f"a map has at most {most:,} {things}"

    def spend(self, count: int) -> None:
        self._left -= count
        if self._left < 0:
            raise InputError(self._refusal)
