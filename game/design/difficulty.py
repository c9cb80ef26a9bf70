"""How hard a level is, as the solver sees it. docs/designing.md explains the score."""

from dataclasses import dataclass
from itertools import islice
from math import factorial

from game.solver import Job, Solver, subsets
from game.solver.distances import Table
from game.solver.polish import improvements, length, nearest_first

GRADES = {
    "easy": range(20),
    "medium": range(20, 50),
    "hard": range(50, 75),
    "expert": range(75, 101),
}
MAX_TIES = 200  # nearest-first walks followed at once, where there are too many chests for all


@dataclass(frozen=True)
class Difficulty:
    """The three things that make a level hard."""

    chests: int
    par: int
    miss: int  # steps by which the best nearest-first walk misses par
    orders: int | None  # chest orders that reach par; not counted past 12 chests
    choice: int | None  # the chest, counted from 1, at which nearest-first first goes wrong

    @property
    def score(self) -> int:
        """0 to 100. Whole numbers only, so that every machine agrees."""
        if self.choice is None:
            return min(self.chests * 2, 15) if self.chests > 1 else 0
        miss = min(40, 120 * self.miss // self.par)
        one_in = factorial(self.chests) // self.orders if self.orders else 1 << 20
        rarity = min(40, 2 * (one_in.bit_length() - 1))
        early = 10 * (self.chests - self.choice) // (self.chests - 1)
        return 10 + miss + rarity + early

    @property
    def grade(self) -> str:
        return next(grade for grade, scores in GRADES.items() if self.score in scores)

    @property
    def reasons(self) -> str:
        facts = [f"nearest-first misses par by {self.miss}" if self.miss else "nearest-first works"]
        if self.orders:
            facts.append(f"{self.orders} of {factorial(self.chests):,} orders reach par")
        if self.choice:
            facts.append(f"chest {self.choice} decides")
        return ", ".join(facts)

    def __str__(self) -> str:
        return f"{self.grade} ({self.score}): {self.reasons}"


def assess(solver: Solver) -> Job[Difficulty]:
    """The difficulty of a solver's level. Up to 12 chests all of it is exact.

    Past that it is measured against the solver's plan, if it has one, or else against an order
    from a fixed amount of local search, so that a fresh solver gives one result everywhere.
    """
    table = yield from solver.table()
    chests = len(table) - 1
    if chests <= subsets.MAX_CHESTS:
        tails = yield from solver.tails()
        best = subsets.best_order(table, tails, table[0], (1 << chests) - 1)
    elif plan := solver.known(solver.start):
        best = [solver.level.chests.index(chest) + 1 for chest in plan.order]
    else:
        best = nearest_first(table)
        for better in islice(improvements(table, best), 40 + chests // 2):
            best = better or best
            yield
    par = length(table, [0, *best])
    # Each maps a position (the stop John is at, the chests left) to the steps taken to get there.
    greedy = {(0, (1 << chests) - 1): 0}
    perfect = dict.fromkeys(greedy, 1)  # and this, to the number of ways there that keep par
    choice, steps, position = None, 0, next(iter(greedy))
    for count, chest in enumerate(best, 1):
        greedy = yield from _nearest_next(table, greedy)
        steps += table[position[0]][chest]
        position = chest, position[1] ^ 1 << chest - 1
        if chests <= subsets.MAX_CHESTS:
            perfect = yield from _best_next(table, tails, perfect)
            on_course = any(
                taken + dict(tails[left | 1 << stop - 1])[stop] == par
                for (stop, left), taken in greedy.items()
            )
        else:
            on_course = greedy.get(position) == steps
            greedy = dict(sorted(greedy.items(), key=lambda item: item[1])[:MAX_TIES])
        if choice is None and not on_course:
            choice = count
    miss = max(0, min(greedy.values()) - par)
    orders = sum(perfect.values()) if chests <= subsets.MAX_CHESTS else None
    return Difficulty(chests, par, miss, orders, choice if miss else None)


Positions = dict[tuple[int, int], int]


def _nearest_next(table: Table, walks: Positions) -> Job[Positions]:
    """Where walks stand after one more nearest chest, under every tie-break."""
    following: Positions = {}
    for count, ((stop, left), steps) in enumerate(walks.items()):
        row = table[stop]
        chests = [chest for chest in range(1, len(table)) if left >> chest - 1 & 1]
        steps += (nearest := min(row[chest] for chest in chests))
        for chest in chests:
            if row[chest] == nearest:
                position = chest, left ^ 1 << chest - 1
                following[position] = min(steps, following.get(position, steps))
        if count % 32 == 0:
            yield
    return following


def _best_next(table: Table, tails: subsets.Tails, ways: Positions) -> Job[Positions]:
    """The positions one chest further along some best route, with the number of ways to each."""
    following: Positions = {}
    for (stop, left), count in ways.items():
        totals = {chest: table[stop][chest] + tail for chest, tail in tails[left]}
        best = min(totals.values())
        for chest, total in totals.items():
            if total == best:
                position = chest, left ^ 1 << chest - 1
                following[position] = following.get(position, 0) + count
    yield
    return following
