"""A level's best orders, and the next best.

A leg is a shortest walk to a chest that passes over no other that is left, so a chain of legs
really collects the chests in its order. A leg is best if it adds nothing to the remainder, and the
best orders are the chains of best legs. Any other order has a first leg that is not best, so the
runner-up takes the one that loses least, between best legs.
"""

from collections.abc import Iterator
from itertools import islice
from typing import TypeVar

from game.design.analysis.findings import MOST_ROUTES, Orders
from game.design.analysis.remainders import Position, Remainders
from game.design.analysis.walks import Walks
from game.design.difficulty import best_plan
from game.maze import Cell, Level, Run
from game.solver import Deadline, Job, Solver, continued
from game.solver.subsets import LONGER_THAN_ANY
from game.solver.subsets import MAX_CHESTS as MOST_CHESTS_EXACT

WINDOW = 5  # with more chests, only orders that are this near to the best known are tried
POSITIONS_A_SLICE = 32
T = TypeVar("T")


def is_exact_for(level: Level) -> bool:
    """Whether a level has so few chests that its whole analysis is proven."""
    return len(level.chests) <= MOST_CHESTS_EXACT


def in_time(level: Level, deadline: Deadline | None, job: Job[T]) -> Job[T | None]:
    """The result of a job, or None if the deadline cut it short. An exact analysis has none."""
    if deadline is None or is_exact_for(level):
        return (yield from job)
    return (yield from deadline.fit(job))


def find_orders(solver: Solver, deadline: Deadline | None = None) -> Job[Orders]:
    """Raises Unsolvable or Undecided. With no deadline the result does not depend on the clock."""
    return BestRoutes(solver).orders(deadline)


class BestRoutes:
    """Every best route of one level."""

    def __init__(self, solver: Solver) -> None:
        self._solver, self._level = solver, solver.level
        self.walks = Walks(solver.level)
        self._chains: _Chains | None = None
        self._known = Run.of(solver.level)  # the solver's own route, unless the analysis is exact

    def orders(self, deadline: Deadline | None = None) -> Job[Orders]:
        """Raises Unsolvable or Undecided."""
        solver, exact = self._solver, is_exact_for(self._level)
        self._chains = None
        if deadline and not exact:
            yield from solver.search(deadline.half())
        yield from best_plan(solver)
        if not exact:
            yield from self._follow_solver()
        found = yield from in_time(self._level, deadline, self._search())
        return found or Orders(self._known.steps, 1, (self._known.moves,), None, exact=False)

    def cells(self) -> Job[set[Cell]]:
        """Where any step of any best route begins or ends, once `orders` has finished."""
        if self._chains is None:
            return {state.cell for state in self._known.states}
        return (yield from self._chains.cells())

    def _search(self) -> Job[Orders | None]:
        exact = is_exact_for(self._level)
        if exact:
            count = len(self._level.chests)
            remainders = Remainders(self._solver, list(range(count)), window=count)
            yield from remainders.work_out()
        else:
            remainders = yield from self._near_best_known()
        chains, start = _Chains(remainders, self.walks), remainders.start
        if not (best_orders := (yield from chains.count(start))):
            return None
        routes = tuple(islice(chains.routes(start), MOST_ROUTES))
        runner_up = yield from chains.runner_up()
        self._chains = chains
        return Orders(len(routes[0]), best_orders, routes, runner_up, exact)

    def _near_best_known(self) -> Job[Remainders]:
        """The remainders around the solver's route, once it has learnt any shorter one in them."""
        solver, chests = self._solver, self._level.chests
        while True:
            steps, order = self._known.steps, list(map(chests.index, self._known.pickups))
            remainders = Remainders(solver, order, WINDOW)
            yield from remainders.work_out()
            if remainders.least(remainders.start) < steps:
                shorter = tuple(chests[chest] for chest in remainders.best_order())
                yield from solver.try_order(solver.start, shorter)
                yield from self._follow_solver()
            if self._known.steps == steps:
                return remainders

    def _follow_solver(self) -> Job[None]:
        route = yield from self._solver.route()
        self._known = yield from continued(Run.of(self._level), route.moves)


class _Chains:
    """The graph of best legs, explored from the positions that are asked about."""

    def __init__(self, remainders: Remainders, walks: Walks) -> None:
        self._remainders, self._walks = remainders, walks
        self._legs: dict[Position, dict[Position, str]] = {}  # the moves of each, by its end
        self._counts: dict[Position, int] = {}

    def count(self, start: Position) -> Job[int]:
        """How many chains of best legs finish from a position. It can be 0 only if the remainders
        leave some orders out."""
        queue = [] if start in self._counts else [start]
        queued = set(queue)
        for position in queue:
            self._legs[position] = yield from self._best_legs(position)
            new = [end for end in self._legs[position] if end not in self._counts]
            queue += [end for end in new if end not in queued]
            queued.update(new)
            yield
        for position in reversed(queue):  # so that each comes after those with fewer chests left
            legs = {end: moves for end, moves in self._legs[position].items() if self._counts[end]}
            self._legs[position] = legs
            self._counts[position] = sum(self._counts[end] for end in legs) if position.left else 1
        return self._counts[start]

    def routes(self, start: Position) -> Iterator[str]:
        """The moves of each chain from a position that has been counted."""
        pending = [(start, "")]
        while pending:
            position, moves = pending.pop()
            if not position.left:
                yield moves
            pending += [(end, moves + leg) for end, leg in reversed(self._legs[position].items())]

    def runner_up(self) -> Job[str | None]:
        """The moves of the shortest finish in an order that is not best."""
        remainders, beginnings = self._remainders, self._beginnings()
        turnings = []  # each with the least that it can lose
        for done, position in enumerate(beginnings, 1):
            least = remainders.least(position)
            for chest, walk, rest in remainders.choices(position):
                if position.taking(chest) not in self._legs[position]:
                    turnings.append((walk + rest - least, position, chest, rest - least))
            if done % POSITIONS_A_SLICE == 0:
                yield
        least_loss, moves = LONGER_THAN_ANY, None
        for bound, position, chest, loss_but_for_leg in sorted(turnings):
            if bound >= least_loss:
                break
            leg, end = (yield from self._leg(position, chest)), position.taking(chest)
            loss = LONGER_THAN_ANY if leg is None else len(leg) + loss_but_for_leg
            if leg and loss < least_loss and (yield from self.count(end)):
                least_loss, moves = loss, beginnings[position] + leg + next(self.routes(end))
            yield
        return moves

    def cells(self) -> Job[set[Cell]]:
        """Where any step of any walk of any best leg begins or ends."""
        stops, cells = self._remainders.cells, set()
        for position in self._beginnings():
            start, left = stops[position.stop], position.left
            for end in self._legs[position]:
                cells |= yield from self._walks.cells_on_shortest(start, stops[end.stop], left)
            yield
        return cells

    def _beginnings(self) -> dict[Position, str]:
        """Each position on a best route, with moves that lead there."""
        queue = [self._remainders.start]
        moves = {self._remainders.start: ""}
        for position in queue:
            for end, leg in self._legs[position].items():
                if end not in moves:
                    moves[end] = moves[position] + leg
                    queue.append(end)
        return moves

    def _best_legs(self, position: Position) -> Job[dict[Position, str]]:
        least, legs = self._remainders.least(position), {}
        for chest, walk, rest in self._remainders.choices(position):
            if walk + rest == least:
                leg = yield from self._leg(position, chest)
                if leg and len(leg) == walk:
                    legs[position.taking(chest)] = leg
        return legs

    def _leg(self, position: Position, chest: int) -> Job[str | None]:
        stops = self._remainders.cells
        return self._walks.shortest(stops[position.stop], stops[chest], position.left)
