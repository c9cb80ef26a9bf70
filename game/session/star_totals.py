"""The player's best results on a set of levels, with their stars and totals."""

from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from game.maze import Level, Result, Run, stars
from game.maze.run import MOST_STARS
from game.session.session import Session
from game.session.store.first_try import has_medal
from game.solver import Job, Solver, Undecided

PAR_SECONDS = 3.0


class StarTotal(NamedTuple):
    levels: int
    solved: int
    steps: int  # in the best runs
    stars: int
    counted: bool  # whether every result has been rated

    @property
    def most_stars(self) -> int:
        return self.levels * MOST_STARS

    @property
    def is_perfect(self) -> bool:
        return self.stars == self.most_stars

    @property
    def words(self) -> str:
        return f"{self.stars} of {self.most_stars} stars" if self.counted else "counting stars"


class StarTotals:
    """`look_up` reads results at once. Stars need par, so the job `rate` adds them later."""

    def __init__(self, session: Session) -> None:
        self.results: dict[Level, Result | None] = {}
        self._first_tries: dict[Level, Run | None] = {}
        self._progress, self._pars = session.progress, session.pars

    def look_up(self, levels: Iterable[Level]) -> None:
        for level in levels:
            self.results[level] = best = self._progress.best(level)
            self._first_tries[level] = self._progress.first_try_win(level) if best else None

    def rate(self, levels: Iterable[Level]) -> Job[None]:
        """Works out the stars of the results on some levels that were looked up."""
        for level in levels:
            if (result := self.results[level]) and level not in self._pars:
                solver = Solver(level)
                with suppress(Undecided):
                    yield from solver.plan(solver.start, PAR_SECONDS)
                self._pars[level] = yield from solver.learn_win(result.run)
                yield

    def stars(self, level: Level) -> int | None:
        """None for a level that is unsolved, or is yet to be rated."""
        result, par = self.results[level], self._pars.get(level)
        return stars(result.run.steps, par.steps) if result and par is not None else None

    def has_medal(self, level: Level) -> bool:
        """Whether a level that has been rated was won in a proven par at the first try."""
        return level in self._pars and has_medal(self._first_tries[level], self._pars[level])

    def total(self, levels: list[Level]) -> StarTotal:
        results = [result for level in levels if (result := self.results[level])]
        earned = [count for level in levels if (count := self.stars(level))]
        steps = sum(result.run.steps for result in results)
        return StarTotal(len(levels), len(results), steps, sum(earned), len(earned) == len(results))
