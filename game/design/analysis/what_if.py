"""What making each wall floor, or each cell of floor a wall, would do to a level."""

from game.design.analysis.findings import Outcome
from game.design.analysis.orders import find_orders, in_time, is_exact_for
from game.design.analysis.variant_orders import Batch
from game.design.analysis.variants import Toggle
from game.maze import FLOOR, WALL, Cell, FlawedLevel, flaws
from game.solver import Deadline, Job, Solver, Undecided, Unsolvable

LANES_A_BATCH = 512  # more are quicker, but the table for 12 chests is then over 25 MB
SECONDS_A_CELL = 0.1  # of search, where there are too many chests for a batch


class WhatIf:
    """The outcome for each cell of wall or floor, on a level that need not be winnable yet.

    `outcomes` fills in as `work_out` runs. It is `exact` once every cell has a proven one.
    """

    def __init__(self, solver: Solver) -> None:
        self._solver, self._level = solver, solver.level
        self.outcomes: dict[Cell, Outcome] = {}
        self.done = False
        self.exact = False

    def work_out(self, deadline: Deadline | None = None) -> Job[None]:
        """Fills in `outcomes`. A deadline cuts it short only on a level with too many chests for an
        exact analysis. Raises FlawedLevel."""
        if found := flaws(self._level):
            raise FlawedLevel(found)
        job = self._in_batches() if is_exact_for(self._level) else self._one_by_one()
        self.exact = bool((yield from in_time(self._level, deadline, job)))
        self.done = True

    def _cells(self) -> Job[list[Cell]]:
        walls = self._level.find(WALL)
        yield
        floor = self._level.find(FLOOR)
        yield
        return sorted(walls + floor)

    def _in_batches(self) -> Job[bool]:
        cells = yield from self._cells()
        for first in range(0, len(cells), LANES_A_BATCH):
            some = cells[first : first + LANES_A_BATCH]
            outcomes = yield from Batch(self._level, [*map(Toggle, some)]).outcomes()
            self.outcomes.update(zip(some, outcomes, strict=True))
        return True

    def _one_by_one(self) -> Job[bool]:
        """Solves each changed level, and returns whether every outcome is proven."""
        exact = True
        for cell in (yield from self._cells()):
            try:
                exact &= yield from self._solve_changed(cell)
            except Unsolvable:
                self.outcomes[cell] = Outcome(None, has_one_best_order=False)
            except Undecided:
                exact = False
            yield
        return exact

    def _solve_changed(self, cell: Cell) -> Job[bool]:
        """Notes a cell's outcome, and returns whether it is proven."""
        changed = Solver(Toggle(cell).applied_to(self._level))
        # Without the level's own order to start from, a short search would overstate most pars.
        if plan := self._solver.known(self._solver.start):
            yield from changed.try_order(changed.start, plan.order)
        orders = yield from find_orders(changed, Deadline(SECONDS_A_CELL))
        self.outcomes[cell] = Outcome(orders.par, orders.exact and orders.best_orders == 1)
        return orders.exact
