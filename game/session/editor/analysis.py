"""The flaws, par, best route and difficulty of a level that is being edited."""

from functools import cached_property

from game.design.difficulty import Difficulty, Rater
from game.maze import Flaw, Level, Run, flaws
from game.session.play.coach import PAR_SECONDS, Coach
from game.solver import Job, Undecided, continued

FIRST_PASS_SECONDS = 0.02


class Analysis:
    """Each part is None until `work_out` gets to it."""

    def __init__(self, level: Level) -> None:
        self.level = level
        self.coach = Coach(level)
        self.route: Run | None = None
        self.difficulty: Difficulty | None = None

    @cached_property
    def flaws(self) -> list[Flaw]:
        return flaws(self.level)

    def work_out(self) -> Job[None]:
        """Finds a quick route and difficulty, then both again if proving par takes longer."""
        coach, solver = self.coach, self.coach.solver
        rater = Rater(solver)
        for seconds in FIRST_PASS_SECONDS, PAR_SECONDS:
            yield from coach.find_par(seconds)
            if isinstance(coach.error, Undecided) and seconds < PAR_SECONDS:
                coach.error = None
                continue
            if coach.error:
                self.route = Run.of(self.level)
                return
            best = yield from solver.route()
            self.route = yield from continued(Run.of(self.level), best.moves)
            if self.level.chests:
                self.difficulty = yield from rater.rate()
            if best.proven:
                break
