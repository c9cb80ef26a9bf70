"""Local search for an order with keys. The table changes only when a key is taken, so each order
is priced exactly: every leg by the table of its own stage."""

from collections.abc import Callable
from itertools import islice, pairwise
from random import Random

from game.solver.jobs import Job
from game.solver.ordering.local_search import any_of, improvements
from game.solver.subsets import LONGER_THAN_ANY, Table, bit, members, subset_of
from game.solver.with_tiles.tables import MOST_KEPT, among

POLISHING_TICKS_A_STOP = 6
TRIES_A_STOP = 12  # in one round
TRIES_A_ROW = 2  # made for each row of a new table, so that measuring does not take all the time
NEAREST = 12  # chests, among which one change is made
KEY_MOVES, TURNS = 0.2, 0.15  # the share of tries that begin with each
FIRST_SLACK = 1.0  # in legs of average length: how much longer an order may be, and be kept
STOPS_A_SLICE = 400

TableFor = Callable[[int, int], Job[Table]]  # with rows for some chests, while some keys are left
Offer = Callable[[list[int]], Job[None]]


class Reordering:
    """Rounds of search from one position. Each shorter order goes to `offer`."""

    def __init__(
        self, table_for: TableFor, left: int, keys: int, relaxed: Table, offer: Offer
    ) -> None:
        """`keys` are those among the chests `left`."""
        self._left = left
        self._table_for, self._keys, self._relaxed, self._offer = table_for, keys, relaxed, offer
        self._key_stops = set(members(keys))
        self._tables: dict[int, Table] = {}
        self._near: dict[int, list[int]] = {}
        self._tries_saved = 0  # toward the tables for another order of the keys
        self._random = Random(0)

    def polish(self, order: list[int]) -> Job[None]:
        """Gives each stage to the general local search, with its key kept last."""
        stops = [0, *order]
        keys = self._keys
        cuts = [at for at, chest in enumerate(order[:-1], 1) if chest in self._key_stops]
        for begin, end in pairwise([0, *cuts, len(order)]):
            stage = stops[begin : end + 1]
            rows = yield from self._table_for(subset_of(filter(None, stage)), keys)
            table = yield from among(rows, stage)
            if stage[-1] in self._key_stops:
                keys -= bit(stage[-1])
                table[-1] = [LONGER_THAN_ANY] * (len(stage) - 1) + [0]
            search = improvements(table, list(range(1, len(stage))))
            for shorter in islice(search, POLISHING_TICKS_A_STOP * len(stage)):
                if shorter:
                    stops[begin + 1 : end + 1] = [stage[stop] for stop in shorter]
                yield
        yield from self._offer(stops[1:])

    def anneal(self, order: list[int]) -> Job[None]:
        """Ruin and recreate, which moves chests and keys between stages. An order that is a little
        longer is kept too, by a slack that falls to nothing."""
        stops = [0, *order]
        best = steps = _length(stops, (yield from self._tables_along(stops)))
        tries, work = TRIES_A_STOP * len(stops), 0
        for tries_left in reversed(range(tries)):
            changed, lifted = self._ruined(stops)
            self._tries_saved += 1
            cost = TRIES_A_ROW * len(stops) * self._tables_missing(changed)
            if cost > self._tries_saved:
                continue
            self._tries_saved -= cost
            tables = yield from self._tables_along(changed)
            for chest in lifted:
                _insert(chest, changed, tables)
            slack = FIRST_SLACK * best / len(order) * tries_left / tries
            if (length := _length(changed, tables)) <= steps + slack * self._random.random():
                stops, steps = changed, length
                if steps < best:
                    best = steps
                    yield from self._offer(stops[1:])
            work += len(stops)
            if work > STOPS_A_SLICE:
                work = 0
                yield

    def _ruined(self, stops: list[int]) -> tuple[list[int], list[int]]:
        """The stops, perhaps with a key moved or a stretch turned round, and with some chests near
        the change lifted out; and those chests, shuffled."""
        stops, kind = stops.copy(), self._random.random()
        centres = [any_of(stops[1:], self._random)]
        if kind < KEY_MOVES:
            key = any_of([chest for chest in stops[1:] if chest in self._key_stops], self._random)
            centres = [key, stops[stops.index(key) - 1] or key]
            beside = any_of(
                self._nearest(key, stops) if kind < KEY_MOVES / 2 else stops, self._random
            )
            at = stops.index(beside)
            stops.remove(key)
            stops.insert(at + any_of([0, 1], self._random) or 1, key)
        elif kind < KEY_MOVES + TURNS:
            other = any_of([0, stops[-1], *self._nearest(centres[0], stops)], self._random)
            low, high = sorted((stops.index(centres[0]), stops.index(other)))
            centres = stops[low + 1 : low + 2] + stops[high + 1 : high + 2]
            stops[low + 1 : high + 1] = stops[high:low:-1]
        lifted = set()
        for centre in centres:
            count = 1 + int(self._random.random() * NEAREST / len(centres))
            near = self._nearest(centre, stops)[:count]
            lifted |= {chest for chest in near if chest not in self._key_stops}
        shuffled = sorted(sorted(lifted), key=lambda _: self._random.random())
        return [stop for stop in stops if stop not in lifted], shuffled

    def _nearest(self, chest: int, stops: list[int]) -> list[int]:
        if chest not in self._near:
            self._near[chest] = sorted(stops[1:], key=self._relaxed[chest].__getitem__)[:NEAREST]
        return self._near[chest]

    def _tables_missing(self, stops: list[int]) -> int:
        keys, missing = self._keys, 0
        for key in filter(self._key_stops.__contains__, stops):
            keys -= bit(key)
            missing += keys not in self._tables
        return missing

    def _tables_along(self, stops: list[int]) -> Job[list[Table]]:
        """The table for the leg from each stop."""
        keys, tables = self._keys, []
        table = yield from self._table(keys)
        for stop in stops:
            if stop in self._key_stops:
                keys -= bit(stop)
                table = yield from self._table(keys)
            tables.append(table)
        return tables

    def _table(self, keys: int) -> Job[Table]:
        if keys not in self._tables:
            table = yield from self._table_for(self._left, keys)
            if len(self._tables) * len(table) ** 2 > MOST_KEPT:
                self._tables.clear()
            self._tables[keys] = table
        return self._tables[keys]


def _length(stops: list[int], tables: list[Table]) -> int:
    return sum([table[a][b] for a, b, table in zip(stops, stops[1:], tables, strict=False)])


def _insert(chest: int, stops: list[int], tables: list[Table]) -> None:
    """Puts a chest that is no key where it adds the fewest steps."""
    added = [
        table[a][chest] + table[chest][b] - table[a][b]
        for a, b, table in zip(stops, stops[1:], tables, strict=False)
    ]
    added.append(tables[-1][stops[-1]][chest])
    at = added.index(min(added))
    stops.insert(at + 1, chest)
    tables.insert(at, tables[at])
