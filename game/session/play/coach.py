"""The solver's side of play: par, the best route from where John stands, and hints."""

from contextlib import suppress
from time import perf_counter
from typing import NamedTuple

from game.maze import Cell, FlawedLevel, InputError, Level, Run
from game.session.play.help import Help, HelpOnShow
from game.solver import Job, Obstacle, Plan, Solver, Undecided, Unsolvable, continued
from game.solver.review.reach import why_stuck

PAR_SECONDS = 30.0
HINT_SECONDS = 2.0
QUICK_HINT_SECONDS = 0.2  # where par is not proven, a proof from here is unlikely too
REVIEW_PLAN_SECONDS = 0.2  # for each step
PAR_OVERDUE_SECONDS = 1.0


class Advice(NamedTuple):
    """The best plan from a state, and its route: the whole of it, or only the first step."""

    plan: Plan
    route: Run


class Loss(NamedTuple):
    """The steps over par that a run can no longer make up."""

    steps: int
    proven: bool


class Stuck(NamedTuple):
    """There is no way to finish after these moves, and there was one before the last of them."""

    moves: str
    why: Unsolvable  # just after them


class Coach:
    def __init__(self, level: Level) -> None:
        self.solver = Solver(level)
        self.help = HelpOnShow()
        self.idea = level.hint  # empty until `find_idea` has worded one
        self.error: InputError | None = None  # why the level has no par
        self.stuck: Stuck | None = None
        self.advice: Advice | None = None  # from where John stands; None while it is worked out
        self._planned_moves = ""  # the moves after each of which `plan_for_review` has planned
        self._stuck_later: Stuck | None = (
            None  # as `stuck`, for a longer run that may have lost more
        )
        self._began = perf_counter()

    @property
    def par(self) -> Plan | None:
        return self.solver.known(self.solver.start)

    @property
    def is_par_overdue(self) -> bool:
        """Whether par has stayed unproven for so long that the player should be told."""
        return self.par is not None and not self.par.proven and self._has_waited

    @property
    def crossed_out(self) -> list[Cell]:
        """The cells that are to blame for any error, or for John's being stuck."""
        stuck = self._stuck_later or self.stuck
        match stuck.why if stuck else self.error:
            case FlawedLevel(flaws=flaws):
                return [flaw.cell for flaw in flaws]
            case Unsolvable(chests=chests, obstacle=obstacle) if obstacle is not Obstacle.NO_ORDER:
                return chests
        return []

    @property
    def last_chest(self) -> Cell | None:
        """The chest to finish at, if a hint shows it and it is known."""
        route = self._route_for(Help.FINISH, Help.CHEST, Help.STEP)
        return route.state.cell if route else None

    @property
    def next_chest(self) -> Cell | None:
        """The chest to take next, if a hint shows it and it is known."""
        route = self._route_for(Help.CHEST, Help.STEP)
        return next(iter(route.pickups)) if route else None

    def find_idea(self) -> Job[None]:
        """Words the idea of a level that has no hint of its own."""
        from game.session.play.ideas import find_idea  # loads the analysis

        if (yield from self._wait_for_par()):
            self.idea = yield from find_idea(self.solver)

    def find_par(self, seconds: float = PAR_SECONDS) -> Job[None]:
        """Works out par."""
        try:
            yield from self.solver.plan(self.solver.start, seconds)
        except InputError as error:
            self.error = error

    def learn_win(self, run: Run) -> Job[None]:
        """Makes par no longer than a run that wins. The solver first has a moment to find a plan
        of its own, which is nearly always sooner done."""
        while self.par is None and not (self.error or self._has_waited):
            yield
        with suppress(FlawedLevel):  # which has no par, even if it can be won
            yield from self.solver.learn_win(run)
            self.error = None

    def track(self, run: Run) -> None:
        """Drops advice that is out of date. A route that John has just followed is kept, so
        that the display does not switch between routes of equal length."""
        if self.stuck and not run.moves.startswith(self.stuck.moves):
            self.stuck = None
        if self._stuck_later and not run.moves.startswith(self._stuck_later.moves):
            self._stuck_later = None
        if self.advice is None:
            return
        state, (plan, route) = run.state, self.advice
        if route.complete and route.steps and route.states[1] == state:
            route = route.since(1)
            plan = Plan(tuple(route.pickups), plan.steps - 1, plan.bound - 1)
            self.solver.learn(state, plan)
            self.advice = Advice(plan, route)
        elif route.states[0] != state or (self._needs_whole_route and not route.complete):
            self.advice = None

    def advise(self, run: Run) -> Job[None]:
        """Works out the best plan from the end of a run, and as much route as is to be shown."""
        if (par := (yield from self._wait_for_par())) is None:
            return
        seconds = HINT_SECONDS if par.proven else QUICK_HINT_SECONDS
        before = run.states[-2] if run.steps else None
        try:
            plan = yield from self.solver.plan(run.state, seconds, before)
        except Unsolvable as why:
            first = run.first((yield from self._steps_to_stuck(run)))
            stuck = yield from self._stuck_after(first)
            later = Stuck(run.moves, (yield from why_stuck(self.solver, run.state, why)))
            self.stuck, self._stuck_later = stuck, later
            return
        except Undecided:
            return
        limit = None if self._needs_whole_route else 1
        moves = yield from self.solver.moves(run.state, plan, limit)
        self.advice = Advice(plan, (yield from continued(Run.at(run.level, run.state), moves)))

    def plan_for_review(self, run: Run) -> Job[None]:
        """Plans from the positions that a run has just passed, so that its review is soon ready."""
        if self.par is None or not self.par.proven:
            return
        if not run.moves.startswith(self._planned_moves):  # as after an undo
            self._planned_moves = run.moves if self._planned_moves.startswith(run.moves) else ""
        with suppress(Unsolvable, Undecided):
            for step in range(len(self._planned_moves), run.steps - 1):
                before, after = run.states[step : step + 2]
                yield from self.solver.plan(after, REVIEW_PLAN_SECONDS, before)
                self._planned_moves += run.moves[step]
                yield

    def shown(self) -> Run | None:
        """The part of the best route that the help asked for reveals, once it is known."""
        route = self._route_for(Help.STEP, Help.LEG, Help.ROUTE)
        if route is None or self.help.kind is Help.ROUTE:
            return route
        return route.first(1 if self.help.kind is Help.STEP else min(route.pickups.values()))

    def loss(self, run: Run) -> Loss | None:
        """The steps over par that a run can no longer avoid, once that is known."""
        if self.advice is None or self.par is None:
            return None
        plan = self.advice.plan
        lost = max(run.steps + plan.steps - self.par.steps, 0)
        return Loss(lost, plan.proven and self.par.proven)

    def _wait_for_par(self) -> Job[Plan | None]:
        """Par, once there is one. None if the level has none."""
        while self.par is None and not self.error:
            yield
        return self.par

    def _route_for(self, *kinds: Help) -> Run | None:
        """The whole best route from where John stands, if one of these is on show."""
        route = self.advice.route if self.advice and self.help.kind in kinds else None
        return route if route and route.won else None

    def _stuck_after(self, run: Run) -> Job[Stuck | None]:
        try:
            yield from self.solver.plan(run.state, seconds=0)
        except Unsolvable as proof:
            return Stuck(run.moves, (yield from why_stuck(self.solver, run.state, proof)))
        return None

    def _steps_to_stuck(self, run: Run) -> Job[int]:
        """The index of a run's first state that is proven stuck. Every later one is too, so this
        is a binary search. It tests the last step first, which is nearly always the cause."""
        free, stuck = 0, run.steps
        tried = stuck - 1
        while stuck - free > 1:
            try:
                with suppress(Undecided):
                    yield from self.solver.plan(run.states[tried], seconds=0)
            except Unsolvable:
                stuck = tried
            else:
                free = tried
            tried = (free + stuck) // 2
        return stuck

    @property
    def _has_waited(self) -> bool:
        return perf_counter() - self._began > PAR_OVERDUE_SECONDS

    @property
    def _needs_whole_route(self) -> bool:
        return self.help.kind not in (None, Help.IDEA)
