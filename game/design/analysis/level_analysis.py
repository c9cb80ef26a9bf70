"""All that the analysis says of one level, filled in as it is found."""

from game.design.analysis.findings import Orders, Piece, Trap
from game.design.analysis.orders import BestRoutes, in_time, is_exact_for
from game.design.analysis.pieces import idle_pieces
from game.design.analysis.traps import cells_of, find_traps, is_decoy, walked
from game.design.difficulty import Difficulty, Rater
from game.maze import FLOOR, Cell
from game.solver import Deadline, Job, Solver


class LevelAnalysis:
    """Each finding is None until it is found."""

    def __init__(self, solver: Solver) -> None:
        self.solver, self.level = solver, solver.level
        self.exact = is_exact_for(solver.level)
        self.orders: Orders | None = None
        self.difficulty: Difficulty | None = None
        self.traps: list[Trap] | None = None
        self.idle: list[Piece] | None = None
        self.decoys: list[Piece] | None = None  # the idle pieces that a trap uses
        self.unused_floor: frozenset[Cell] | None = None  # by any best route or trap
        self._routes, self.rater = BestRoutes(solver), Rater(solver)

    def work_out(self, deadline: Deadline | None = None) -> Job[None]:
        """Fills in the findings, in the order above. Unless the analysis is exact, those that a
        deadline leaves out stay None. Raises Unsolvable or Undecided."""
        level = self.level
        yield from self.find_orders(deadline)
        yield from in_time(level, deadline, self.find_traps(deadline))
        idle = yield from idle_pieces(self.solver, deadline)
        trap_cells = yield from cells_of(level, self.traps or ())
        self.idle, self.decoys = idle, [piece for piece in idle if is_decoy(piece, trap_cells)]
        yield from in_time(level, deadline, self.find_unused_floor())

    def find_orders(self, deadline: Deadline | None = None) -> Job[Orders]:
        if self.orders is None:
            self.orders = yield from self._routes.orders(deadline)
        return self.orders

    def find_traps(self, deadline: Deadline | None = None) -> Job[list[Trap]]:
        """Also finds the difficulty."""
        if self.traps is None:
            orders = yield from self.find_orders(deadline)
            self.difficulty = yield from self.rater.rate()
            if self.difficulty.par < orders.par:
                yield from self._learn_from_panel(self.difficulty.par, deadline)
            self.traps = yield from find_traps(self.solver, self.rater, self._routes.walks)
        return self.traps

    def find_unused_floor(self) -> Job[frozenset[Cell]]:
        if self.unused_floor is None:
            used = yield from cells_of(self.level, (yield from self.find_traps()))
            used |= yield from self._routes.cells()
            self.unused_floor = frozenset(self.level.find(FLOOR)) - used
        return self.unused_floor

    def _learn_from_panel(self, steps: int, deadline: Deadline | None) -> Job[None]:
        """Finds the orders afresh, after a player has beaten a par that was not proven."""
        best = next(played for played in self.rater.playthroughs if played.steps == steps)
        run = yield from walked(self.level, self._routes.walks, best.legs)
        yield from self.solver.learn_win(run)
        self.orders = yield from self._routes.orders(deadline)
        self.difficulty = yield from self.rater.rate()
