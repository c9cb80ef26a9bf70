"""How the player stands on the levels of a pack."""

from game.maze import Level, stars
from game.session.attempt import Result
from game.session.progress import Progress
from game.session.workload import Workload
from game.solver import Job, Solver

PAR_SECONDS = 3.0


class Standings:
    """Best results, and their stars. Stars need par, so `jobs` fills them in."""

    def __init__(self, progress: Progress) -> None:
        self.results: dict[Level, Result | None] = {}
        self.stars: dict[Level, int] = {}
        self.jobs = Workload()
        self._progress = progress

    def look_up(self, levels: list[Level]) -> None:
        for level in levels:
            result = self._progress.best(level)
            if result and result != self.results.get(level):
                self.jobs.start(level, self._rate(result))
            self.results[level] = result

    def _rate(self, result: Result) -> Job[None]:
        solver = Solver(result.run.level)
        plan = yield from solver.plan(solver.start, PAR_SECONDS)
        self.stars[solver.level] = stars(result.run.steps, plan.steps)
