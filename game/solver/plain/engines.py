"""Engines that find the best order for the chests, and walk the shortest way from each to the next.

Walking over a chest on the way to another does no harm, so the best order gives the best route.
"""

from math import inf

from game.maze import Cell, Level, State, rules
from game.solver import subsets
from game.solver.engine import Engine, Ways
from game.solver.jobs import Job, within
from game.solver.ordering.local_search import nearest_first
from game.solver.ordering.search import Search
from game.solver.ordering.tables import Table, length
from game.solver.plain.walks import Walks
from game.solver.plans import KnownPlans, Plan

FEW_CHESTS = 7  # up to here the table over subsets beats the search even for a single answer
LIMITED_TICKS = 300  # of search, for a repeatable plan


class PlainEngine(Engine):
    """All that engines for plain levels share. Each adds its own way to `plan`."""

    def __init__(self, level: Level, known: KnownPlans) -> None:
        super().__init__(level, known)
        self.walks = Walks(level)
        self._lengths: dict[tuple[Cell, ...], int] = {}  # of each order offered, chest to chest

    @classmethod
    def is_right_for(cls, level: Level) -> bool:
        """Distances must be the same both ways and never change, and the search rounds its bounds
        on the ground that every step changes chessboard colour. Any other tile may break these."""
        return not level.tiles

    def moves(self, state: State, plan: Plan, limit: int | None) -> Job[str]:
        return self.walks.through(state.cell, plan.order, limit)

    def path(self, state: State, target: Cell) -> Job[str | None]:
        return self.walks.path(state, target)

    def distance(self, state: State, target: Cell) -> Job[int | None]:
        return self.walks.distance(state.cell, target)

    def prepare(self) -> Job[None]:
        yield from self.walks.table()

    def ways(self, state: State) -> Job[Ways]:
        table = yield from self.walks.table()
        steps = table[self.walks.numbers[state.cell]][1:]
        return Ways(shortest=steps, evident=steps, ground=steps)

    def _chests_left(self, state: State) -> list[int]:
        return sorted(self.walks.numbers[chest] for chest in state.chests)

    def _table_from(self, state: State) -> Job[Table]:
        """A table in which John is 0, and the chests left count from 1."""
        chests = self._chests_left(state)
        whole = yield from self.walks.table()
        from_john = yield from self.walks.row(state.cell, chests)
        table = [[0, *(from_john[chest] for chest in chests)]]
        table += [[from_john[a], *(whole[a][b] for b in chests)] for a in chests]
        yield
        return table

    def _offer(self, state: State, order: list[int], bound: int) -> Job[Plan]:
        """Learns an order and a bound for a state.

        A last chest that lies on the way to an earlier one is moved there, so that the moves of
        a plan never finish the level before they end.
        """
        table = yield from self.walks.table()
        while True:
            *earlier, last = order
            from_john = yield from self.walks.row(state.cell, [order[0], last])
            leg = _leg_passing(last, from_john, earlier, table)
            if leg is None:
                break
            order = [*earlier[:leg], last, *earlier[leg:]]
        cells = self._cells(order)
        self._lengths[cells] = length(table, order)
        return self.known.learn(
            state, Plan(cells, from_john[order[0]] + self._lengths[cells], bound)
        )

    def _carry_on(self, state: State, before: Plan) -> Job[Plan]:
        """Learns the plan from one step earlier for a state.

        After most steps only the first leg differs. The order is then shared, not gone through
        and copied, so that a step costs about the same however many chests are left.
        """
        bound = before.bound - 1
        onward = self._lengths.get(before.order)
        if onward is not None and len(before.order) == len(state.chests):
            table = yield from self.walks.table()
            first, last = self.walks.numbers[before.order[0]], self.walks.numbers[before.order[-1]]
            from_john = yield from self.walks.row(state.cell, [first, last])
            if _leg_passing(last, from_john, [first], table) is None:
                return self.known.learn(state, Plan(before.order, from_john[first] + onward, bound))
        order = [self.walks.numbers[chest] for chest in before.order if chest in state.chests]
        return (yield from self._offer(state, order, bound))


class SearchEngine(PlainEngine):
    """Branch and bound. It takes any number of chests, and has a route whenever it is stopped."""

    def plan(self, state: State, seconds: float, before: Plan | None) -> Job[Plan]:
        known = self.known.get(state)
        if before:
            known = yield from self._carry_on(state, before)
        if known and (known.proven or seconds <= 0):
            return known
        return (yield from self._search(state, seconds))

    def repeatable_plan(self, state: State) -> Job[Plan]:
        return self._search(state, inf, LIMITED_TICKS)

    def _search(self, state: State, seconds: float, ticks: float = inf) -> Job[Plan]:
        """Searches the orders of the chests left, keeping the best plan so far up to date."""
        chests = self._chests_left(state)
        table = yield from self._table_from(state)
        known = self.known.get(state)
        if known:
            order = [chests.index(self.walks.numbers[chest]) + 1 for chest in known.order]
            search = Search(table, order, known.bound, has_parity=True)
        else:
            # Each chest takes a step, and the farthest must be reached.
            search = Search(
                table, nearest_first(table), bound=max(len(chests), *table[0]), has_parity=True
            )

        offered, bound = 0, search.bound

        def offer() -> Job[Plan]:
            """Offers every new order, however many came in one slice: `_offer` may shorten any."""
            nonlocal offered, bound
            orders = search.orders[offered:] or [search.order]
            offered, bound = len(search.orders), search.bound
            for order in orders:
                plan = yield from self._offer(state, [chests[stop - 1] for stop in order], bound)
            return plan

        yield from offer()
        yield
        for _ in within(seconds, search.run(ticks)):
            if (len(search.orders), search.bound) != (offered, bound):
                yield from offer()
            yield
        return (yield from offer())


class SubsetEngine(SearchEngine):
    """A table over every subset of a few chests, after which any position is a look-up."""

    def __init__(self, level: Level, known: KnownPlans) -> None:
        super().__init__(level, known)
        self._tails: subsets.Tails | None = None

    def is_quick(self) -> Job[bool]:
        yield
        return len(self.level.chests) <= subsets.MAX_CHESTS

    def plan(self, state: State, seconds: float, before: Plan | None) -> Job[Plan]:
        costly_to_fill = self._tails is None and len(state.chests) > FEW_CHESTS
        if costly_to_fill and state == rules.start(self.level):  # par may be all that is wanted
            return (yield from super().plan(state, seconds, before))
        table = yield from self.walks.table()
        tails = yield from self._fill(table)
        chests = self._chests_left(state)
        from_john = yield from self.walks.row(state.cell, chests)
        order = subsets.best_order(table, tails, from_john, subsets.subset_of(chests))
        steps = from_john[order[0]] + length(table, order)
        return self.known.learn(state, Plan(self._cells(order), steps, bound=steps))

    def prepare(self) -> Job[None]:
        table = yield from self.walks.table()
        yield from self._fill(table)
        for chest in self.level.chests:
            yield from self.walks.field(chest).complete()

    def _fill(self, table: Table) -> Job[subsets.Tails]:
        if self._tails is None:
            self._tails = yield from subsets.tails(table)
        return self._tails


def _leg_passing(chest: int, from_john: list[int], order: list[int], table: Table) -> int | None:
    """The first leg of an order that can pass over a chest at no cost, if any can."""
    row = from_john
    for leg, end in enumerate(order):
        if row[chest] + table[chest][end] == row[end]:
            return leg
        row = table[end]
    return None
