"""Going through a review: mistake by mistake from the costliest, and step by step."""

from collections.abc import Callable

from game.maze import Cell, Run
from game.solver import Job, Mistake, MistakeKind, Reason, Review, continued


class Replay:
    """The player's position in a review: a step of the run, and the mistake in view.
    It starts at the fork of the costliest mistake."""

    def __init__(self, review: Review, on_help: Callable[[], object] | None = None) -> None:
        """`on_help` is called when a way to finish first comes on show. There is none if that
        costs the player nothing."""
        self.review, self._on_help = review, on_help
        self.mistakes = review.by_cost
        self.index = 0  # in `mistakes`, of the one in view
        self.step = self.fork
        self._wants_why = self.shows_best = False
        self.nearest_first: Run | None = None
        self._reasons: dict[int, Reason] = {}
        self._best = self.first_fork, review.best  # the latest that was worked out, by its fork

    @property
    def mistake(self) -> Mistake | None:
        return self.mistakes[self.index] if self.mistakes else None

    @property
    def reason(self) -> Reason | None:
        """The reason for the mistake in view, once `explain` is done."""
        return self._reasons.get(self.index)

    @property
    def why_costs_help(self) -> bool:
        """Whether Why? would be the first sight of a whole way to finish."""
        exchange = self.reason.evidence.exchange if self.reason else None
        return self._on_help is not None and exchange is not None and exchange.shorter.run.complete

    @property
    def shows_why(self) -> bool:
        """Why? stays on from one mistake to the next, but is never help unasked."""
        return self._wants_why and not self.why_costs_help

    @property
    def best(self) -> Run | None:
        """The run up to the fork in view and the best route from there, once `find_best` is
        done."""
        fork, best = self._best
        return best if fork == self.fork else None

    @property
    def fork(self) -> int:
        """The steps before the mistake in view."""
        return self.mistake.step - 1 if self.mistake else 0

    @property
    def first_fork(self) -> int:
        """The steps before the run's first mistake, or 0 if it has none."""
        return self.review.mistakes[0].step - 1 if self.mistakes else 0

    @property
    def retry_step(self) -> int:
        """The steps that a retry keeps: those up to here, but none that put par out of reach."""
        return min(self.step, self.first_fork) if self.mistakes else self.step

    @property
    def at_end(self) -> bool:
        return self.step == self.review.run.steps

    @property
    def choice(self) -> Run | None:
        """The run from the fork in view to the chest that it led to; or, if the chest was not
        what was wrong, the mistake's own steps."""
        run, mistake = self.review.run, self.mistake
        if mistake is None:
            return None
        end = mistake.last_step
        if mistake.kind is MistakeKind.ORDER:
            end = next((step for step in run.pickups.values() if step >= end), run.steps)
        return run.between(self.fork, end)

    @property
    def missteps(self) -> set[Cell]:
        """Where the wasteful steps of the mistake in view end, unless it is one of order."""
        mistake = self.mistake
        if mistake is None or mistake.kind is MistakeKind.ORDER:
            return set()
        states, wasted = self.review.run.states, self.review.wasted
        steps = range(mistake.step, mistake.last_step + 1)
        return {states[step].cell for step in steps if wasted[step - 1] != 0}

    def seek(self, step: int) -> None:
        """Goes to a step. The mistake in view stays, unless the next step is part of another."""
        self.step = min(max(step, 0), self.review.run.steps)
        under_way = [
            index
            for index, mistake in enumerate(self.mistakes)
            if mistake.step <= self.step + 1 <= mistake.last_step
        ]
        if under_way and self.index not in under_way:
            self.index = under_way[0]

    def turn_to(self, index: int) -> None:
        """Goes to the fork of one of `mistakes`; past either end, to that of the one there."""
        self.index = max(min(index, len(self.mistakes) - 1), 0)
        self.step = self.fork

    def toggle_best(self) -> None:
        self.shows_best = not self.shows_best
        if self.shows_best:
            self._note_help()

    def toggle_why(self) -> None:
        self._wants_why = not self.shows_why
        if self.why_costs_help:
            self._note_help()

    def explain(self) -> Job[None]:
        """Works out the reason for the mistake in view."""
        index, mistake = self.index, self.mistake
        if mistake and index not in self._reasons:
            self._reasons[index] = yield from mistake.explain()

    def find_nearest_first(self) -> Job[None]:
        if self.nearest_first is None:
            self.nearest_first = yield from self.review.nearest_first()

    def find_best(self) -> Job[None]:
        """Works out `best` for the mistake in view."""
        fork, mistake = self.fork, self.mistake
        if mistake and self.best is None:
            moves = yield from mistake.spell_out()
            self._best = fork, (yield from continued(self.review.run.first(fork), moves))

    def _note_help(self) -> None:
        if self._on_help:
            self._on_help()
            self._on_help = None
