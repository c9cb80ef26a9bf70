"""The flaws, par, routes and difficulty of a level that is being edited."""

from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from game.design.analysis.findings import Trap
from game.design.analysis.level_analysis import LevelAnalysis
from game.design.analysis.orders import is_exact_for
from game.design.analysis.pinning import PinVerdict, judge_pin, walk_pin
from game.design.difficulty import Difficulty, Rater
from game.design.drawing.blueprint import Pin
from game.maze import Flaw, Level, Run, flaws
from game.session.play.coach import PAR_SECONDS, Coach
from game.solver import Deadline, Job, Undecided, continued

FIRST_PASS_SECONDS = 0.02
FINDINGS_SECONDS = 10.0  # for a level with too many chests for them to be exact


class RouteKind(Enum):
    BEST = auto()
    RUNNER_UP = auto()
    TRAP = auto()
    PINNED = auto()


class Route(NamedTuple):
    """A route that the designer can look at."""

    kind: RouteKind
    number: int  # among those of its kind, from 1
    run: Run
    trap: Trap | None = None


class Analysis:
    """Each part is None or empty until `work_out` gets to it."""

    def __init__(self, level: Level, pin: Pin | None = None) -> None:
        self.level, self.pin = level, pin
        self._walked_pin: PinVerdict | None = None
        self.coach = Coach(level)
        self.route: Run | None = None
        self.findings = LevelAnalysis(self.coach.solver)
        self.routes: list[Route] = []
        self.done = False
        self._early_difficulty: Difficulty | None = None

    @cached_property
    def flaws(self) -> list[Flaw]:
        return flaws(self.level)

    @property
    def difficulty(self) -> Difficulty | None:
        return self.findings.difficulty or self._early_difficulty

    @property
    def pin_verdict(self) -> PinVerdict | None:
        """The verdict on the pinned order, if there is one and enough is known."""
        walked, orders = self._walked_pin, self.findings.orders
        if walked and orders:
            return judge_pin(walked, orders)
        return walked if walked and walked.breakage else None

    def work_out(self) -> Job[None]:
        has_many = not is_exact_for(self.level)
        yield from self._find_par(rate_early=has_many)
        if self.pin and not self.flaws:
            self._walked_pin = yield from walk_pin(self.level, self.pin)
        if self.level.chests and not self.coach.error:
            yield from self.findings.work_out(Deadline(FINDINGS_SECONDS) if has_many else None)
            self.routes = yield from self._list_routes()
        if self.pin:
            run = self._walked_pin.run if self._walked_pin else Run.of(self.level)
            self.routes.append(Route(RouteKind.PINNED, 1, run))
        self.done = True

    def _find_par(self, rate_early: bool) -> Job[None]:
        """Finds a quick route, and another if proving par takes longer. Where that may be much
        longer, `rate_early` gives each a difficulty."""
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
            self.route = yield from self._run(best.moves)
            if rate_early:
                self._early_difficulty = yield from rater.rate()
            if best.proven:
                break

    def _list_routes(self) -> Job[list[Route]]:
        """The best routes, the runner-up and the traps. The route on the board stays first."""
        orders = self.findings.orders
        if orders is None:
            return []
        by_order = {}
        if self.route and self.route.steps == orders.par:
            by_order[tuple(self.route.pickups)] = self.route
        for moves in orders.routes:
            run = yield from self._run(moves)
            by_order.setdefault(tuple(run.pickups), run)
        best = list(by_order.values())[: len(orders.routes)]
        routes = [Route(RouteKind.BEST, number, run) for number, run in enumerate(best, 1)]
        if orders.runner_up:
            routes.append(Route(RouteKind.RUNNER_UP, 1, (yield from self._run(orders.runner_up))))
        for number, trap in enumerate(self.findings.traps or (), 1):
            routes.append(Route(RouteKind.TRAP, number, (yield from self._run(trap.moves)), trap))
        return routes

    def _run(self, moves: str) -> Job[Run]:
        return continued(Run.of(self.level), moves)
