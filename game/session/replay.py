"""Going through a review, step by step."""

from bisect import bisect_right
from functools import cached_property

from game.maze import Cell
from game.solver import Job, Mistake, Review, continued


class Replay:
    """A step of the run, and the mistake in view there: the last to begin by the next step, or
    else the first. `best` follows the run up to a mistake, and parts from it there: at the one in
    view, once `find_best` has caught up."""

    def __init__(self, review: Review) -> None:
        self.step = 0
        self.index = 0  # of the mistake in view
        self.best = review.best
        self.best_index = 0  # of the mistake at which `best` parts
        self._review = review
        self._forks = [mistake.step - 1 for mistake in review.mistakes]

    @property
    def mistake(self) -> Mistake | None:
        return self._review.mistakes[self.index] if self._forks else None

    @property
    def fork(self) -> int:
        """The steps before the mistake in view."""
        return self._forks[self.index] if self._forks else 0

    @property
    def parting(self) -> int:
        """The steps that `best` shares with the run, if they part at all."""
        return self._forks[self.best_index] if self._forks else 0

    @property
    def at_end(self) -> bool:
        return self.step == self._review.run.steps

    @property
    def earlier(self) -> int:
        """The fork before this step, or else the start."""
        return max((fork for fork in self._forks if fork < self.step), default=0)

    @property
    def later(self) -> int:
        """The fork after this step, or else the end."""
        end = self._review.run.steps
        return min((fork for fork in self._forks if fork > self.step), default=end)

    @cached_property
    def wasted_cells(self) -> set[Cell]:
        """Where the wasteful steps end."""
        steps = zip(self._review.run.states[1:], self._review.wasted, strict=True)
        return {state.cell for state, waste in steps if waste}

    @property
    def mistaken_cells(self) -> set[Cell]:
        """Where the wasteful steps of the mistake in view end."""
        if self.mistake is None:
            return set()
        states, wasted = self._review.run.states, self._review.wasted
        steps = range(self.mistake.step, self.mistake.last_step + 1)
        return {states[step].cell for step in steps if wasted[step - 1]}

    def seek(self, step: int) -> None:
        self.step = min(max(step, 0), self._review.run.steps)
        self.index = max(bisect_right(self._forks, self.step) - 1, 0)

    def find_best(self) -> Job[None]:
        """Makes `best` part at the mistake in view."""
        index, fork = self.index, self.fork
        moves = yield from self._review.mistakes[index].spell_out()
        self.best = yield from continued(self._review.run.first(fork), moves)
        self.best_index = index
