"""`left(state)`: the fewest steps that finish a level from any position, and how to take them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import chain, pairwise
from math import inf
from typing import NamedTuple

from game.maze import OPPOSITE, WALL, Cell, InputError, Level, Run, State, place
from game.solver import subsets
from game.solver.distances import Table, distance_table
from game.solver.fields import Field, Grid
from game.solver.jobs import Job, finish, within
from game.solver.polish import length, nearest_first
from game.solver.search import Search

DEFAULT_TIME_LIMIT = 30.0
FEW_CHESTS = 7  # up to here the table over subsets beats the search even for a single answer


class Unsolvable(InputError):
    """Some chests cannot be reached. `chests` lists them."""

    def __init__(self, chests: list[Cell]) -> None:
        self.chests = chests
        which = "the chest at" if len(chests) == 1 else f"{len(chests)} chests, at"
        super().__init__(f"John cannot reach {which} {'; '.join(map(place, chests))}")


class Plan(NamedTuple):
    """An order for the chests that are left, its steps, and a bound that no order can beat."""

    order: tuple[Cell, ...]
    steps: int
    bound: int

    @property
    def proven(self) -> bool:
        return self.bound == self.steps


@dataclass(frozen=True)
class Route:
    """The best moves found for a level. `par` is the optimum only if `proven`."""

    moves: str
    lower_bound: int

    @property
    def par(self) -> int:
        return len(self.moves)

    @property
    def proven(self) -> bool:
        return self.lower_bound == self.par


class Solver:
    """Answers questions about one level, and remembers its answers.

    What takes time is a job, so that a game can keep drawing while it thinks. Whatever needs a
    route raises Unsolvable if there is none.
    """

    def __init__(self, level: Level) -> None:
        self.level = level
        self.start = State(level.john, frozenset(level.chests))
        self._plans: dict[State, Plan] = {}
        self._grid = Grid(level)
        self._stops = (level.john, *level.chests)
        self._numbers = {chest: number for number, chest in enumerate(level.chests, 1)}
        self._table: Table | None = None
        self._tails: subsets.Tails | None = None
        self._legs: dict[tuple[Cell, Cell], str] = {}  # the moves from one chest to another
        self.field: Callable[[Cell], Field] = lru_cache(maxsize=64)(partial(Field, self._grid))

    def known(self, state: State) -> Plan | None:
        """The best plan found so far from a state."""
        return self._plans.get(state)

    def table(self) -> Job[Table]:
        """The distances between John's start (stop 0) and the chests, in reading order."""
        if self._table is None:
            stops = [self._grid.index(cell) for cell in self._stops]
            self._table = yield from distance_table(self._grid, stops)
        if self._table is None:
            cut_off = []
            for chest in self.level.chests:
                if (yield from self.field(self.level.john).distance(chest)) is None:
                    cut_off.append(chest)
            raise Unsolvable(cut_off)
        return self._table

    def tails(self) -> Job[subsets.Tails]:
        """The table over subsets of chests, for a level with few of them."""
        if self._tails is None:
            self._tails = yield from subsets.tails((yield from self.table()))
        return self._tails

    def prepare(self) -> Job[None]:
        """Works ahead, so that on a level with few chests every later answer is immediate."""
        if len(self.level.chests) <= subsets.MAX_CHESTS:
            yield from self.tails()
            for chest in self.level.chests:
                yield from self.field(chest).complete()

    def plan(self, state: State, seconds: float = inf, beside: State | None = None) -> Job[Plan]:
        """The best plan from a state that can be found in about so many seconds of search.

        `beside` is an already planned state one step before this one. Its order is a good start,
        and since a step saves at most one, it often settles the matter with no search at all.
        """
        if (known := self._plans.get(state)) and known.proven:
            return known
        if not state.chests:
            return self._plans.setdefault(state, Plan((), 0, 0))
        table = yield from self.table()
        if len(self.level.chests) <= (FEW_CHESTS if state == self.start else subsets.MAX_CHESTS):
            yield from self.tails()
        if beside in self._plans and self._tails is None:
            before = self._plans[beside]
            order = [self._numbers[chest] for chest in before.order if chest in state.chests]
            known = yield from self._offer(state, order, before.bound - 1)
        if known and (known.proven or seconds <= 0):
            return known
        left = sorted(self._numbers[chest] for chest in state.chests)
        row = yield from self._row(state.cell, left, table)
        if self._tails is None:
            return (yield from self._search(state, [0, *left], [row, *table[1:]], seconds))
        order = subsets.best_order(table, self._tails, row, sum(1 << c - 1 for c in left))
        steps = row[order[0]] + length(table, order)
        return self.learn(state, Plan(tuple(self._stops[chest] for chest in order), steps, steps))

    def learn(self, state: State, plan: Plan) -> Plan:
        """Merges a plan with what is known of a state: the fewer steps, and the higher bound."""
        known = self._plans.get(state, plan)
        better = known if known.steps <= plan.steps else plan
        self._plans[state] = better._replace(bound=max(plan.bound, known.bound))
        return self._plans[state]

    def left(self, state: State) -> int:
        """The fewest steps still needed from a state, however long the proof takes."""
        return finish(self.plan(state)).steps

    def moves(self, state: State, plan: Plan, limit: int | None = None) -> Job[str]:
        """The moves that carry out a plan, or only the first `limit` of them."""
        legs = []
        if limit is not None:
            for here, chest in pairwise([state.cell, *plan.order]):
                if limit > 0:
                    legs.append((yield from self.field(chest).path(here, limit)) or "")
                    limit -= len(legs[-1])
            return "".join(legs)
        for here, chest in pairwise([state.cell, *plan.order]):
            leg = self._legs.get((here, chest))
            if leg is None:
                leg = (yield from self.field(chest).path(here)) or ""
                if here in self._numbers:
                    self._legs[here, chest] = leg
                yield
            legs.append(leg)
        return "".join(legs)

    def path(self, state: State, target: Cell) -> Job[str | None]:
        """The moves of a shortest walk to a cell, cut short if the level ends on the way.
        None if there is no way there."""
        if self.level[target] == WALL:
            return None
        back = yield from self.field(state.cell).path(target)
        if back is None:
            return None
        moves = "".join(OPPOSITE[move] for move in reversed(back))
        return Run.at(self.level, state).while_legal(moves).moves

    def route(self) -> Job[Route]:
        """The best route from the start that has been found so far."""
        plan = self._plans.get(self.start) or (yield from self.plan(self.start, seconds=0))
        return Route((yield from self.moves(self.start, plan)), plan.bound)

    def _distance(self, cell: Cell, chest: int, table: Table) -> Job[int]:
        if cell in self._stops:
            return table[self._stops.index(cell)][chest]
        return (yield from self.field(self._stops[chest]).distance(cell)) or 0

    def _row(self, cell: Cell, chests: list[int], table: Table) -> Job[list[int]]:
        """The distance from a cell to each of these stops. Few chests keep a field each, which
        serves every cell; with many, one field from the cell is cheaper."""
        row = [0] * len(table)
        for chest in chests:
            if cell in self._stops or len(chests) <= subsets.MAX_CHESTS:
                row[chest] = yield from self._distance(cell, chest, table)
            else:
                row[chest] = (yield from self.field(cell).distance(self._stops[chest])) or 0
        return row

    def _search(self, state: State, stops: list[int], rows: Table, seconds: float) -> Job[Plan]:
        """Searches the orders of these stops, keeping the best plan so far up to date."""
        table = [[rows[0][a], *(rows[a][b] for b in stops[1:])] for a in stops]
        yield
        known = self._plans.get(state)
        order = [stops.index(self._numbers[chest]) for chest in known.order] if known else None
        farthest = max(len(state.chests), *table[0])
        search = Search(table, order or nearest_first(table), known.bound if known else farthest)
        offered = None
        for _ in chain([None], within(seconds, search.run()), [None]):
            if offered != (offered := (search.steps, search.bound)):
                yield from self._offer(state, [stops[i] for i in search.order], search.bound)
            yield
        return self._plans[state]

    def _offer(self, state: State, order: list[int], bound: int) -> Job[Plan]:
        """Learns an order and a bound for a state.

        A last chest that lies on the way to an earlier one is moved there, so that the moves of
        a plan never finish the level before they end.
        """
        table = yield from self.table()
        while True:
            *earlier, last = order
            row = yield from self._row(state.cell, [order[0], last], table)
            legs = zip([row, *(table[chest] for chest in earlier)], earlier, strict=False)
            passing = [start[last] + table[last][end] == start[end] for start, end in legs]
            if not any(passing):
                break
            earlier.insert(passing.index(True), last)
            order = earlier
        steps = row[order[0]] + length(table, order)
        return self.learn(state, Plan(tuple(self._stops[chest] for chest in order), steps, bound))


def solve(level: Level, time_limit: float = DEFAULT_TIME_LIMIT) -> Route:
    """The best route for a level. Raises Unsolvable if a chest is cut off."""
    solver = Solver(level)
    finish(solver.plan(solver.start, time_limit))
    return finish(solver.route())
