"""The one judgement of a level, by which suggestions and the generator choose between levels."""

from collections.abc import Iterable
from typing import NamedTuple

from game.design.analysis.findings import Piece, Trap
from game.design.analysis.level_analysis import LevelAnalysis
from game.design.analysis.pieces import idle_pieces, tile_pieces
from game.design.analysis.traps import cells_of, is_decoy
from game.design.edits import flood
from game.maze import Cell
from game.solver import Job, Solver

CLEAR_GAP = 6  # steps; a greater loss counts no more, or mere size would win
MANY_TEMPTED = 8  # players; a trap that takes fewer counts in proportion
LEAST_DEAD_ROOM = 6  # cells

Merit = tuple[int, int, int, int]


class Judgement(NamedTuple):
    best_orders: int
    tempting_loss: int  # the steps that the commonest trap loses; CLEAR_GAP if it gets stuck
    tempted: int  # the players who fall into that trap
    idle_tiles: tuple[Piece, ...]  # the idle pieces, but for chests and decoys
    dead_floor: frozenset[Cell]  # the cells of dead rooms
    trap: Trap | None = None  # the commonest

    @property
    def merit(self) -> Merit:
        """Greater for a better level: by fewer best orders, then a clearer gap between the tempting
        route and the best, then fewer idle tiles, then less dead floor."""
        gap = clarity(self.tempting_loss, self.tempted)
        return -self.best_orders, gap, -len(self.idle_tiles), -len(self.dead_floor)


def clarity(loss: int, tempted: int) -> int:
    """How clear the gap is between a tempting route and the best."""
    return min(loss, CLEAR_GAP) * min(tempted, MANY_TEMPTED)


def loss_of(trap: Trap, par: int) -> int:
    return CLEAR_GAP if trap.steps is None else trap.steps - par


def judge(solver: Solver) -> Job[Judgement]:
    """Raises Unsolvable or Undecided. The result does not depend on the clock."""
    return Judge(solver).judgement()


class Judge:
    """The tests of one level, cheapest first, so that a caller can stop at one that fails. None is
    worked out twice. Each raises Unsolvable or Undecided."""

    def __init__(self, solver: Solver) -> None:
        self.analysis = LevelAnalysis(solver)
        self._idle_tiles: tuple[Piece, ...] | None = None

    def best_orders(self) -> Job[int]:
        return (yield from self.analysis.find_orders()).best_orders

    def temptation(self) -> Job[tuple[int, int]]:
        """The steps that the commonest trap loses, and its players. Both are 0 with no trap."""
        traps = yield from self.analysis.find_traps()
        par = (yield from self.analysis.find_orders()).par
        return (loss_of(traps[0], par), traps[0].players) if traps else (0, 0)

    def dead_floor(self) -> Job[frozenset[Cell]]:
        rooms = dead_rooms((yield from self.analysis.find_unused_floor()))
        return frozenset(cell for room in rooms for cell in room)

    def idle_tiles(self) -> Job[tuple[Piece, ...]]:
        if self._idle_tiles is None:
            analysis, level = self.analysis, self.analysis.level
            trap_cells = yield from cells_of(level, (yield from analysis.find_traps()))
            suspects = [piece for piece in tile_pieces(level) if not is_decoy(piece, trap_cells)]
            self._idle_tiles = tuple((yield from idle_pieces(analysis.solver, among=suspects)))
        return self._idle_tiles

    def judgement(self) -> Job[Judgement]:
        loss, tempted = yield from self.temptation()
        return Judgement(
            best_orders=(yield from self.best_orders()),
            tempting_loss=loss,
            tempted=tempted,
            idle_tiles=(yield from self.idle_tiles()),
            dead_floor=(yield from self.dead_floor()),
            trap=next(iter(self.analysis.traps or ()), None),
        )


def dead_rooms(unused_floor: Iterable[Cell]) -> list[list[Cell]]:
    """The connected areas of unused floor that have LEAST_DEAD_ROOM cells or more."""
    unseen = set(unused_floor)
    areas = [[near for near, _ in flood(unseen, cell)] for cell in sorted(unseen) if cell in unseen]
    return [area for area in areas if len(area) >= LEAST_DEAD_ROOM]
