"""`Solver`, which picks an engine for a level, and remembers what it finds."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from math import inf

from game.maze import Cell, FlawedLevel, InputError, Level, Run, State, flaws, rules
from game.solver.engine import Engine, Ways
from game.solver.jobs import Deadline, Job, finish
from game.solver.plain.engines import SearchEngine, SubsetEngine
from game.solver.plain.narrow import NarrowEngine, narrow_with_tunnels
from game.solver.plans import KnownPlans, Plan, Undecided, Unsolvable
from game.solver.with_tiles.engine import TileEngine

DEFAULT_TIME_LIMIT = 30.0
SEARCH_GRACE_SECONDS = 0.5  # of a deadline's grace; the rest is for using the plan
# The most preferred first.
ENGINES: tuple[type[Engine], ...] = (
    SubsetEngine,
    NarrowEngine,
    SearchEngine,
    narrow_with_tunnels(TileEngine),
    TileEngine,
)


class NoEngine(InputError):
    """No engine is right for a level, so nothing can be proven of it."""


@dataclass(frozen=True)
class Route:
    """The best moves found for a level. `par` is the optimum only if `proven`."""

    moves: str
    lower_bound: int

    @property
    def par(self) -> int:
        return len(self.moves)

    @property
    def proven(self) -> bool:
        return self.lower_bound == self.par


class Solver:
    """Answers questions about one level. Raises NoEngine if no engine is right for it.

    What takes time is a job, so that a game can keep drawing while it thinks. Whatever needs a
    route from a state raises Unsolvable if there is none, or Undecided if it cannot tell;
    on a level with flaws, every job raises FlawedLevel.
    """

    def __init__(self, level: Level, engines: Sequence[type[Engine]] = ENGINES) -> None:
        self.level = level
        self.start = rules.start(level)
        self._known = KnownPlans()
        self._candidates = [engine for engine in engines if engine.is_right_for(level)]
        self._chosen: Engine | None = None
        if not self._candidates:
            raise NoEngine("the solver has no method that is right for this level's tiles")

    def known(self, state: State) -> Plan | None:
        """The best plan found so far from a state."""
        return self._known.get(state)

    def learn(self, state: State, plan: Plan) -> Plan:
        return self._known.learn(state, plan)

    def plan(self, state: State, seconds: float = inf, beside: State | None = None) -> Job[Plan]:
        """The best plan from a state that can be found in about so many seconds of search.

        `beside` is an already planned state one step before this one. Its order is a good start,
        and since a step saves at most one, it often settles the matter with no search at all.
        """
        known = self.known(state)
        if known and known.proven:
            return known
        engine = yield from self._engine()
        if not state.chests:
            return self.learn(state, Plan(order=(), steps=0, bound=0))
        before = self.known(beside) if beside else None
        return (yield from engine.plan(state, seconds, before))

    def search(self, deadline: Deadline, has_route: bool = False) -> Job[None]:
        """Plans from the start until a deadline, measuring included. It goes on past that only for
        a first plan, and not even for that if the caller has a route of its own."""
        job = self.plan(self.start, deadline.left)
        if has_route:
            with suppress(Undecided):
                yield from deadline.fit(job, SEARCH_GRACE_SECONDS)
        else:
            yield from deadline.fit(job, SEARCH_GRACE_SECONDS, lambda: self.start in self._known)

    def learn_win(self, run: Run) -> Job[Plan]:
        """The best plan from the first state of a run that wins. It is no longer than the run."""
        state, own = run.states[0], Plan(tuple(run.pickups), run.steps, bound=0)
        known = self.known(state)
        if known is None or known.steps > run.steps:
            with suppress(Undecided):  # the same order by the shortest walks may be shorter still
                yield from self.try_order(state, own.order)
        return self.learn(state, own)

    def try_order(self, state: State, order: tuple[Cell, ...]) -> Job[Plan]:
        """The best plan from a state, once this order of its chests has been considered."""
        engine = yield from self._engine()
        return (yield from engine.plan(state, 0, Plan(order, steps=0, bound=0)))

    def repeatable_plan(self) -> Job[Plan]:
        """A plan from the start, for a level with chests, after a fixed amount of work. A new
        solver gives the same one on every machine."""
        engine = yield from self._engine()
        return (yield from engine.repeatable_plan(self.start))

    def left(self, state: State) -> int | None:
        """The fewest steps still needed from a state, however long the proof takes. None if John
        is stuck there, in a level that can be won."""
        try:
            plan = finish(self.plan(state))
        except Unsolvable:
            finish(self.plan(self.start, seconds=0))
            return None
        if not plan.proven:
            raise Undecided
        return plan.steps

    def moves(self, state: State, plan: Plan, limit: int | None = None) -> Job[str]:
        """The moves that carry out a plan, or only the first `limit` of them."""
        engine = yield from self._engine()
        return (yield from engine.moves(state, plan, limit))

    def route(self) -> Job[Route]:
        """The best route from the start that has been found so far."""
        plan = self.known(self.start)
        if plan is None:
            plan = yield from self.plan(self.start, seconds=0)
        moves = yield from self.moves(self.start, plan)
        return Route(moves, plan.bound)

    def path(self, state: State, target: Cell) -> Job[str | None]:
        """The moves of a shortest walk to a cell, cut short if the level ends on the way.
        None if there is no way there. Many targets from one state cost little more than one."""
        engine = yield from self._engine()
        return (yield from engine.path(state, target))

    def distance(self, state: State, target: Cell) -> Job[int | None]:
        """The fewest steps to a cell, by a walk that takes no key, were the level not to end on
        the way. None if there is no such walk."""
        engine = yield from self._engine()
        return (yield from engine.distance(state, target))

    def distances(self, state: State) -> Job[dict[Cell, int]]:
        """The `distance` to each chest that is left, where there is one."""
        engine = yield from self._engine()
        return (yield from engine.distances(state))

    def prepare(self) -> Job[None]:
        """Works ahead, so that later answers come sooner."""
        engine = yield from self._engine()
        yield from engine.prepare()

    def ways(self, state: State) -> Job[Ways]:
        """The walks to every chest from a state at John's start or on a chest. Of the chests that
        are left, only the keys make a difference."""
        engine = yield from self._engine()
        return (yield from engine.ways(state))

    def _engine(self) -> Job[Engine]:
        if self._chosen is None:
            if self.level.tiles and (found := flaws(self.level)):
                raise FlawedLevel(found)
            engine = yield from self._choose()
            if self._chosen is None:  # another job may have chosen during a pause
                self._chosen = engine
        return self._chosen

    def _choose(self) -> Job[Engine]:
        """Of the engines that are right for the level, the first that is quick, or the last."""
        *preferred, last = self._candidates
        for kind in preferred:
            engine = kind(self.level, self._known)
            if (yield from engine.is_quick()):
                return engine
        return last(self.level, self._known)


def solve(level: Level, time_limit: float = DEFAULT_TIME_LIMIT) -> Route:
    """The best route found within a time limit. Raises Unsolvable or Undecided."""
    deadline, solver = Deadline(time_limit), Solver(level)
    finish(solver.search(deadline))
    return finish(solver.route())
