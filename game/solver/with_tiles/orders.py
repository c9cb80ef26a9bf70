"""The searches for a shorter order, and a higher bound, from one position with many chests."""

from functools import partial
from math import inf

from game.maze import State
from game.solver.jobs import Job
from game.solver.ordering.search import Search
from game.solver.plans import KnownPlans, Plan
from game.solver.steps import Steps
from game.solver.subsets import LONGER_THAN_ANY, Table, bit, members
from game.solver.with_tiles.reordering import Reordering
from game.solver.with_tiles.routes import Walks, follow
from game.solver.with_tiles.sketch import sketch
from game.solver.with_tiles.tables import Tables, among

MOST_STALE_ROUNDS = 100
SKETCH_TICKS = 2000


class Orders:
    """Each search is a job that starts from the best plan in `known`, and puts better ones there.
    An order from any table is walked by the rules before it counts."""

    def __init__(
        self, steps: Steps, tables: Tables, walks: Walks, known: KnownPlans, state: State
    ) -> None:
        self._steps, self._tables, self._walks = steps, tables, walks
        self._known, self._state = known, state
        self._left = steps.mask(state)
        self.keys = self._left & steps.keys_mask

    def on_relaxed_table(self, ticks: float = inf) -> Job[None]:
        """Searches the easier level, which gives the bound. With no key left it is the real one."""
        table = yield from self._tables.relaxed(self._state.cell, self._left)
        yield from self._search(table, ticks, is_relaxation=True)

    def with_gates_shut(self) -> Job[None]:
        """Searches the routes that need no more keys, if every chest is in reach without."""
        table = yield from self._tables.gates_shut(self._state.cell, self._left)
        if all(table[0][chest] < LONGER_THAN_ANY for chest in members(self._left)):
            yield from self._search(table, inf, is_relaxation=False)

    def on_sketch(self) -> Job[None]:
        """Searches a rough table, for a little while."""
        table = yield from sketch(self._steps, self._state.cell, self._left, self._best_order())
        yield from self._search(table, SKETCH_TICKS, is_relaxation=False)

    def by_stages(self, rounds: float = inf) -> Job[None]:
        """Local search on the exact tables. There must be a key left. It proves nothing, so it
        ends once it has long found nothing shorter."""
        cell, left = self._state.cell, self._left
        relaxed = yield from self._tables.relaxed(cell, left)
        table_for = partial(self._tables.exact, cell)
        reordering = Reordering(table_for, left, self.keys, relaxed, self._offer)
        stale = 0
        while rounds > 0 and stale < MOST_STALE_ROUNDS:
            steps = self._known[self._state].steps
            yield from reordering.polish(self._best_order())
            yield from reordering.anneal(self._best_order())
            rounds -= 1
            stale = stale + 1 if self._known[self._state].steps == steps else 0

    def _search(self, table: Table, ticks: float, is_relaxation: bool) -> Job[None]:
        stops, plan = [0, *self._best_order()], self._known[self._state]
        search = Search(
            (yield from among(table, stops)),
            list(range(1, len(stops))),
            # The plan's bound holds for the easier level only where that is the real one.
            bound=plan.bound if is_relaxation and not self.keys else 0,
        )
        offered = 1

        def report() -> Job[None]:
            nonlocal offered
            for order in search.orders[offered:]:
                wanted = [stops[stop] for stop in order]
                yield from self._offer(_with_keys_on_the_way(table, wanted, self.keys))
            offered = len(search.orders)
            best = self._known[self._state]
            if is_relaxation and search.bound > best.bound:
                self._known.learn(self._state, best._replace(bound=search.bound))

        for _ in search.run(ticks):
            yield from report()
            yield
        yield from report()

    def _best_order(self) -> list[int]:
        return [self._steps.bits[chest].bit_length() for chest in self._known[self._state].order]

    def _offer(self, wanted: list[int]) -> Job[None]:
        state, chests = self._state, self._steps.level.chests
        route = yield from follow(self._steps, self._walks.toward, state.cell, self._left, wanted)
        if route:
            order = tuple(chests[chest - 1] for chest in route.order)
            self._known.learn(state, Plan(order, route.steps, bound=0))
        yield


def _with_keys_on_the_way(table: Table, order: list[int], keys: int) -> list[int]:
    """An order with each key moved up to the first leg that passes over it. An easier level lets
    John pass a key and come back for it, which the real one does not."""
    result, waiting, here = [], members(keys), 0
    for chest in order:
        if bit(chest) & keys and chest not in waiting:
            continue
        row = table[here]
        passed = [key for key in waiting if row[key] + table[key][chest] == row[chest]]
        result += sorted({*passed, chest}, key=row.__getitem__)
        waiting = [key for key in waiting if key not in passed]
        here = chest
    return result
