"""Going through a review, step by step."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

from game.maze import Cell, Run
from game.solver import Job, Mistake, Reason, Review, continued
from game.solver.review import wording
from game.solver.review.orders import Rank


class Stop(NamedTuple):
    """A step of the run, and the index of the mistake to show there if it matters."""

    step: int
    mistake: int | None = None


class Replay:
    """The player's position in a review: a step of the run, and the mistake in view.
    That is the latest mistake whose fork has been reached, or the first if none has.
    Two mistakes, one of each kind, may share a fork.
    `best` is the run up to one mistake's fork, and the best route from there."""

    def __init__(self, review: Review, on_help: Callable[[], object]) -> None:
        """`on_help` is called when the best route comes on show."""
        self.review, self._on_help = review, on_help
        self.shows_why = self.shows_best = False
        self.nearest_first: Run | None = None
        self._rank: Rank | None = None
        self._reasons: dict[int, Reason] = {}
        self.step = 0
        self.index = 0  # of the mistake in view
        self.best = review.best
        self.best_index = 0  # of the mistake at whose fork `best` leaves the run
        self._forks = [mistake.step - 1 for mistake in review.mistakes]

    @property
    def mistake(self) -> Mistake | None:
        return self.review.mistakes[self.index] if self._forks else None

    @property
    def reason(self) -> Reason | None:
        """The reason for the mistake in view, once it is asked for and `explain` is done."""
        return self._reasons.get(self.index) if self.shows_why else None

    def summary(self, voice: wording.Voice) -> str:
        """What the run lost, and its order's rank once that is found."""
        rank = wording.rank(*self._rank, voice) if self._rank else ""
        return f"{self.review.summary(voice)} {rank}".strip()

    @property
    def steps_to_chest(self) -> int:
        """The steps from the fork in view to the chest that John took next, or else to the end."""
        run = self.review.run
        later = (step for step in run.pickups.values() if step > self.fork)
        return next(later, run.steps) - self.fork

    @property
    def fork(self) -> int:
        """The steps before the mistake in view."""
        return self._forks[self.index] if self._forks else 0

    @property
    def parting(self) -> int:
        """The number of steps that `best` shares with the run; 0 if there is no mistake."""
        return self._forks[self.best_index] if self._forks else 0

    @property
    def at_end(self) -> bool:
        return self.step == self.review.run.steps

    @property
    def earlier(self) -> Stop:
        """The mistake before this position, or else the start."""
        index = self.index if self.fork < self.step else self.index - 1
        return Stop(self._forks[index], index) if self._forks and index >= 0 else Stop(0)

    @property
    def later(self) -> Stop | None:
        """The mistake after this position, if there is one."""
        index = self.index if self.fork > self.step else self.index + 1
        return Stop(self._forks[index], index) if index < len(self._forks) else None

    @property
    def follows_a_mistake(self) -> bool:
        """Whether steps were wasted before the fork in view."""
        return bool(self._forks) and self.fork > self._forks[0]

    @cached_property
    def wasted_cells(self) -> set[Cell]:
        """Where the wasteful steps end."""
        steps = zip(self.review.run.states[1:], self.review.wasted, strict=True)
        return {state.cell for state, waste in steps if waste}

    @property
    def mistaken_cells(self) -> set[Cell]:
        """Where the wasteful steps of the mistake in view end."""
        if self.mistake is None:
            return set()
        states, wasted = self.review.run.states, self.review.wasted
        steps = range(self.mistake.step, self.mistake.last_step + 1)
        return {states[step].cell for step in steps if wasted[step - 1]}

    def seek(self, step: int, mistake: int | None = None) -> None:
        self.step = min(max(step, 0), self.review.run.steps)
        if mistake is None:
            mistake = max(bisect_right(self._forks, self.step) - 1, 0)
            if self.step in self._forks[mistake : mistake + 1]:
                mistake = bisect_left(self._forks, self.step)
        self.index = mistake

    def toggle_best(self) -> None:
        self.shows_best = not self.shows_best
        if self.shows_best:
            self._on_help()

    def explain(self) -> Job[None]:
        """Works out the reason for the mistake in view."""
        index = self.index
        if self._forks and index not in self._reasons:
            self._reasons[index] = yield from self.review.mistakes[index].explain()

    def find_rank(self) -> Job[None]:
        self._rank = yield from self.review.rank()

    def find_nearest_first(self) -> Job[None]:
        if self.nearest_first is None:
            self.nearest_first = yield from self.review.nearest_first()

    def find_best(self) -> Job[None]:
        """Makes `best` leave the run at the fork of the mistake in view."""
        index, fork = self.index, self.fork
        if index == self.best_index:
            return
        moves = yield from self.review.mistakes[index].spell_out()
        self.best = yield from continued(self.review.run.first(fork), moves)
        self.best_index = index
