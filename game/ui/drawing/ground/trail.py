"""Where John has been: a faint line along the middle of the floor, under any route."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from os.path import commonprefix

from pygame import Surface

from game.maze import MOVES, OPPOSITE, Cell, Move, Run, heading
from game.ui.drawing import art

LINKS_A_FRAME = 1500
WIDTH, OPACITY = 13, 0.15  # the first is in 64ths of a tile
PAST_THE_EDGE = 48  # from a tile's middle, so that the line's round end does not show

Link = tuple[Cell, Move]  # the line from a cell's middle to one of its sides


class Trail:
    """The trail of a run. Steps are added and removed at its end, so only changes cost time."""

    def __init__(self) -> None:
        self._run: Run | None = None
        self._wanted = 0  # how many of its steps to show
        self._laid: list[list[Link]] = []  # by each step
        self._valid = 0  # how many of those still belong
        self._links: dict[Cell, Counter[Move]] = {}

    @property
    def unfinished(self) -> bool:
        return self._valid < len(self._laid) or self._valid < self._wanted

    def show(self, run: Run, steps: int) -> None:
        """Makes the trail that of a run's first steps."""
        old, self._run, self._wanted = self._run, run, steps
        self._valid = min(self._valid, steps)
        if old and old is not run and not run.moves.startswith(old.moves[: self._valid]):
            self._valid = len(commonprefix([old.moves, run.moves]))  # noqa: RUF071 - not paths

    def advance(self) -> set[Cell]:
        """Does a frame's share of the change, and returns the cells that it touched."""
        touched: list[Link] = []
        while self._run and self.unfinished and len(touched) < LINKS_A_FRAME:
            if len(self._laid) > self._valid:
                links, change = self._laid.pop(), -1
            else:
                links, change = list(_links(self._run, self._valid)), 1
                self._laid.append(links)
                self._valid += 1
            for cell, side in links:
                self._links.setdefault(cell, Counter())[side] += change
            touched += links
        return {cell for cell, _ in touched}

    def sides(self, cell: Cell) -> str:
        """The sides of a cell that John has crossed, each as the move that leaves by it."""
        counts = self._links.get(cell)
        return "".join(side for side in MOVES if counts[side]) if counts else ""

    def sprite(self, cell: Cell, size: int, colour: str) -> Surface | None:
        sides = self.sides(cell)
        return _sprite(sides, size, colour) if sides else None


def _links(run: Run, step: int) -> Iterator[Link]:
    """What a step, counted from 0, adds to the trail. A tunnel's far end is not linked."""
    cells = run.states[step].cell, *run.passed[step]
    if cells[-1] in run.level.twins:
        cells = cells[:-1]
    for cell, following in pairwise(cells):
        if move := heading(cell, following):
            yield cell, move
            yield following, OPPOSITE[move]


@lru_cache(maxsize=60)
def _sprite(sides: str, size: int, colour: str) -> Surface:
    """The trail in one cell. It is a single path, so that it is no darker where its arms meet."""
    ways = [MOVES[side] for side in sides]
    path = "".join(f"M32 32l{right * PAST_THE_EDGE} {down * PAST_THE_EDGE}" for down, right in ways)
    pen = f'stroke="{colour}" stroke-width="{WIDTH}" stroke-linecap="round" opacity="{OPACITY}"'
    return art.rasterise(f'<path d="{path}" fill="none" {pen}/>', size)
