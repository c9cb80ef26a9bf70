"""Two ways to the same chests, compared by the ground that they cover.

A step of one way is *extra* if the other goes over the same ground less often, in either direction.
The rest cancel out, so the extra steps account for the whole difference in length.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from game.maze import Cell, Level, Run
from game.solver.jobs import Job

Link = frozenset[Cell]  # the ground that a step covers, as its two ends
Steps = Sequence[int]  # of a run, by their indexes


def link(level: Level, start: Cell, end: Cell) -> Link:
    """The ground under a step. Into a tunnel it ends at the mouth, as the step back begins."""
    return frozenset((start, level.twins.get(end, end)))


def links(run: Run) -> list[Link]:
    return [link(run.level, before.cell, after.cell) for before, after in pairwise(run.states)]


class Way:
    """A run, and which of its steps another does without.

    Where it covers some ground three times and the other once, any two of the three may be called
    extra. So the caller says where to look first.
    """

    def __init__(self, run: Run, links: list[Link], extra: Counter[Link]) -> None:
        self.run, self.order = run, list(run.pickups)
        self.links, self._extra = links, extra
        self._ends = [0, *run.pickups.values()]

    @property
    def extra_steps(self) -> int:
        return self._extra.total()

    def legs(self, first: int, last: int) -> range:
        """The steps of the legs to the chests from one place in the order to another, or to the
        end if there are too few."""
        return range(self._ends[first], self._ends[min(last + 1, len(self.order))])

    def part(self, steps: range) -> Run:
        return self.run.between(steps.start, steps.stop)

    def doubled(self) -> list[int]:
        """The steps over ground that it has covered before, or covers twice more than the other."""
        firsts = {each: step for step, each in reversed(list(enumerate(self.links)))}
        steps = enumerate(self.links)
        return [step for step, each in steps if firsts[each] < step or self._extra[each] > 1]

    def extra_in(self, steps: Steps) -> list[range]:
        """As many of some steps as can be extra, in stretches, the longest first."""
        return self._stretches(steps, self._extra.copy())

    def count_in(self, steps: Steps) -> int:
        return (Counter(self.links[step] for step in steps) & self._extra).total()

    def all_extra(self, first: Steps) -> list[range]:
        """Every extra step, in stretches: those of `extra_in(first)`, and then the others."""
        left = self._extra.copy()
        found = self._stretches(first, left)
        others = sorted(set(range(self.run.steps)).difference(*found))
        return found + self._stretches(others, left)

    def _stretches(self, steps: Steps, left: Counter[Link]) -> list[range]:
        """Uses up extra links, along the longest row of steps first, so that stretches are few."""
        taken = []
        for row in rows(step for step in steps if left[self.links[step]]):
            for step in row:
                if left[self.links[step]]:
                    left[self.links[step]] -= 1
                    taken.append(step)
        return rows(sorted(taken))


class Exchange(NamedTuple):
    """John's own way and a shorter one, from a fork until they have taken the same chests."""

    own: Way
    shorter: Way

    @property
    def taken(self) -> Cell:
        """The chest that John took next."""
        return self.own.order[0]

    @property
    def wanted(self) -> Cell:
        """The chest that the shorter way takes next."""
        return self.shorter.order[0]

    @property
    def finish_apart(self) -> bool:
        """Whether the ways end the level, at different chests."""
        return self.own.run.complete and self.own.order[-1] != self.shorter.order[-1]

    @property
    def saved(self) -> int:
        return self.own.run.steps - self.shorter.run.steps


def compared(own: Run, shorter: Run) -> Job[Exchange]:
    """The exchange of two runs, which may have many thousands of steps."""
    own_links = links(own)
    yield
    shorter_links = links(shorter)
    yield
    balance = Counter(own_links)
    balance.subtract(Counter(shorter_links))
    yield
    return Exchange(Way(own, own_links, +balance), Way(shorter, shorter_links, -balance))


def legs_of(run: Run) -> list[range]:
    """The steps of each leg of a run. The last may end short of a chest."""
    ends = sorted({0, *run.pickups.values(), run.steps})
    return [range(start, end) for start, end in pairwise(ends)]


def unshared_legs(run: Run, other: Run) -> list[range]:
    """The legs of a run that another lacks. They share a leg if both go between its ends in as many
    steps, in either direction."""

    def key(run: Run, leg: range) -> tuple[frozenset[Cell], int]:
        return frozenset((run.states[leg.start].cell, run.states[leg.stop].cell)), len(leg)

    shared = {key(other, leg) for leg in legs_of(other)}
    return [leg for leg in legs_of(run) if key(run, leg) not in shared]


def rows(steps: Iterable[int]) -> list[range]:
    """Rising numbers as ranges, the longest first, and of equals the earliest."""
    groups = groupby(enumerate(steps), key=lambda pair: pair[1] - pair[0])
    each = ([step for _, step in group] for _, group in groups)
    return sorted((range(row[0], row[-1] + 1) for row in each), key=len, reverse=True)
