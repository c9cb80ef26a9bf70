"""How hard a level is, as the solver sees it. docs/designing.md explains the score."""

from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass
from math import factorial

from game.solver import Choices, Job, Solver

GRADES = {
    "easy": range(20),
    "medium": range(20, 50),
    "hard": range(50, 75),
    "expert": range(75, 101),
}

# The points in a score. Where nearest-first reaches par:
POINTS_A_CHEST = 2
MOST_FOR_CHESTS = 15
# And where it misses:
POINTS_FOR_ANY_MISS = 10
POINTS_FOR_MISSING_BY_PAR = 120
MOST_FOR_MISS = 40
POINTS_A_HALVING = 2  # of the share of orders that reach par
MOST_FOR_RARITY = 40
MOST_FOR_EARLY_CHOICE = 10

MAX_TIES = 200  # nearest-first walks followed at once, where there are too many chests for all
WALKS_A_SLICE = 32

Walks = dict[Hashable, int]  # the positions that some walks have reached, and the steps to each


@dataclass(frozen=True)
class Difficulty:
    """The three things that make a level hard."""

    chests: int
    par: int
    miss: int | None  # steps by which the best nearest-first walk misses par; None if all get stuck
    orders: int | None  # chest orders that reach par; not counted past 12 chests
    choice: int | None  # the chest, counted from 1, at which nearest-first first goes wrong

    @property
    def score(self) -> int:
        """0 to 100. Whole numbers only, so that every machine agrees."""
        if self.chests <= 1:
            return 0
        if self.choice is None:
            return min(POINTS_A_CHEST * self.chests, MOST_FOR_CHESTS)
        early = MOST_FOR_EARLY_CHOICE * (self.chests - self.choice) // (self.chests - 1)
        return POINTS_FOR_ANY_MISS + self._shortfall + self._rarity + early

    @property
    def _shortfall(self) -> int:
        if self.miss is None:
            return MOST_FOR_MISS
        return min(POINTS_FOR_MISSING_BY_PAR * self.miss // self.par, MOST_FOR_MISS)

    @property
    def _rarity(self) -> int:
        if self.orders is None:
            return MOST_FOR_RARITY
        one_in = factorial(self.chests) // self.orders
        halvings = one_in.bit_length() - 1
        return min(POINTS_A_HALVING * halvings, MOST_FOR_RARITY)

    @property
    def grade(self) -> str:
        return next(grade for grade, scores in GRADES.items() if self.score in scores)

    @property
    def reasons(self) -> str:
        if self.miss is None:
            facts = ["nearest-first gets stuck"]
        elif self.miss:
            facts = [f"nearest-first misses par by {self.miss}"]
        else:
            facts = ["nearest-first works"]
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
    choices: Choices[Hashable] = yield from solver.choices()
    best = yield from choices.good_order()
    along_best = _follow(choices, best)
    par = max(along_best.values())
    orders = None
    if choices.exact:
        along_best, orders = yield from _follow_every_best_order(choices, len(best))
    walks: Walks = {choices.start: 0}
    choice = None
    for number in range(1, len(best) + 1):
        walks = yield from _nearest_next(choices, walks)
        on_course = any(steps == along_best.get(at) for at, steps in walks.items())
        if choice is None and not on_course:
            choice = number
        if not choices.exact:
            walks = _shortest(walks, MAX_TIES)
    miss = max(0, min(walks.values()) - par) if walks else None
    return Difficulty(len(best), par, miss, orders, None if miss == 0 else choice)


def _follow(choices: Choices[Hashable], order: list[int]) -> Walks:
    """Each position on the way through an order, with the steps taken to it."""
    position, steps = choices.start, 0
    passed = {position: steps}
    for chest in order:
        steps += choices.distances(position)[chest]
        position = choices.after(position, chest)
        passed[position] = steps
    return passed


def _shortest(walks: Walks, count: int) -> Walks:
    return {position: walks[position] for position in sorted(walks, key=walks.__getitem__)[:count]}


def _nearest_next(choices: Choices[Hashable], walks: Walks) -> Job[Walks]:
    """Where walks stand after one more nearest chest, under every tie-break. A walk with no chest
    in reach ends."""
    following: Walks = {}
    for count, (position, steps) in enumerate(walks.items()):
        distances = choices.distances(position)
        nearest = min(distances.values(), default=0)
        total = steps + nearest
        for chest, distance in distances.items():
            if distance == nearest:
                after = choices.after(position, chest)
                following[after] = min(total, following.get(after, total))
        if count % WALKS_A_SLICE == 0:
            yield
    return following


def _follow_every_best_order(choices: Choices[Hashable], chests: int) -> Job[tuple[Walks, int]]:
    """Each position on the way through any order that reaches par, and how many such orders there
    are: the ways to each of those positions, a chest at a time. None of them is stuck."""
    passed: Walks = {choices.start: 0}
    ways = Counter([choices.start])
    for _ in range(chests):
        following: Counter[Hashable] = Counter()
        for position, count in ways.items():
            totals, distances = choices.totals(position), choices.distances(position)
            fewest = min(totals.values())
            for chest, total in totals.items():
                if total == fewest:
                    after = choices.after(position, chest)
                    following[after] += count
                    passed[after] = passed[position] + distances[chest]
            yield
        ways = following
    return passed, ways.total()
