"""The solver's side of play: par, the best route from where John stands, and hints."""

from enum import Enum

from game.maze import MOVE_NAMES, MOVES, Cell, Level, Run, State, counted
from game.solver import Job, Plan, Solver, Unsolvable
from game.ui.buttons import par_figure
from game.ui.theme import BAD, GOLD, GOOD

PAR_SECONDS = 30.0
HINT_SECONDS = 2.0  # where par is proven; where it is not, a proof from here is unlikely too
QUICK_HINT_SECONDS = 0.2


class Help(Enum):
    STEP = "next step"
    CHEST = "next chest"
    ROUTE = "whole route"


class Coach:
    def __init__(self, level: Level) -> None:
        self.solver = Solver(level)
        self.help: Help | None = None
        self.trouble: Unsolvable | None = None
        self.plan: Plan | None = None  # from where John stands; None while it is worked out
        self._route = ""
        self._arrivals: dict[Cell, int] = {}
        self._state: State | None = None

    @property
    def par(self) -> Plan | None:
        return self.solver.known(self.solver.start)

    @property
    def par_figure(self) -> tuple[str, str, str]:
        """Par as the header shows it: name, value and colour."""
        if self.par:
            return par_figure(self.par.steps, self.par.proven)
        return "Par", "none" if self.trouble else "...", GOLD

    @property
    def warning(self) -> str:
        """What is wrong with the level, in few enough words for a line under the board."""
        if self.trouble and len(self.trouble.chests) > 2:
            return f"John cannot reach the {len(self.trouble.chests)} chests that are crossed out."
        return f"{self.trouble}." if self.trouble else ""

    def study(self, seconds: float = PAR_SECONDS) -> Job[None]:
        """Works out par."""
        try:
            yield from self.solver.plan(self.solver.start, seconds)
        except Unsolvable as trouble:
            self.trouble = trouble

    @property
    def _needs_route(self) -> bool:
        return self.help in (Help.CHEST, Help.ROUTE)

    def track(self, run: Run) -> None:
        """Keeps the route if John has just followed it, so it does not flicker between ties."""
        followed = _before(run) == self._state and run.moves[-1:] == self._route[:1]
        if self.plan and self._arrivals and followed:
            self._route = self._route[1:]
            self._arrivals = {chest: n - 1 for chest, n in self._arrivals.items() if n > 1}
            self.plan = Plan(tuple(self._arrivals), self.plan.steps - 1, self.plan.bound - 1)
            self.solver.learn(run.state, self.plan)
        elif run.state != self._state or (self._needs_route and not self._arrivals):
            self.plan = None
        self._state = run.state

    def advise(self, run: Run) -> Job[None]:
        """Works out the best plan from the end of a run, and as much route as is to be shown."""
        while not (self.par or self.trouble):
            yield
        if self.par:
            seconds = HINT_SECONDS if self.par.proven else QUICK_HINT_SECONDS
            plan = yield from self.solver.plan(run.state, seconds, _before(run))
            route, chests = "", dict[Cell, int]()
            if self._needs_route:
                route = yield from self.solver.moves(run.state, plan)
                chests = yield from arrivals(run.state, route)
            elif plan.order:
                route = yield from self.solver.moves(run.state, plan, limit=1)
            self.plan, self._route, self._arrivals = plan, route, chests

    def shown(self) -> tuple[str, list[Cell]]:
        """The moves that the help asked for reveals, and the chests on them in order."""
        if not (self.help and self.plan and self._route):
            return "", []
        if self.help is Help.STEP:
            return self._route[0], []
        if self.help is Help.ROUTE:
            return self._route, [*self._arrivals]
        chest, steps = next(iter(self._arrivals.items()))
        return self._route[:steps], [chest]

    def words(self) -> str:
        """The help that is showing, for a screen reader."""
        moves, _ = self.shown()
        if not (moves and self.plan):
            return "Thinking." if self.help else ""
        hint = f"Hint: go {MOVE_NAMES[moves[0]]}."
        if self.help is Help.STEP:
            return hint
        best = "Best route" if self.plan.proven else "Best known route"
        what = "Next chest" if self.help is Help.CHEST else best
        return f"{hint} {what}: {counted(len(moves), 'step')}."

    def meter(self, run: Run) -> tuple[str, str, str]:
        """Whether par is still in reach, or else the steps lost for good, for the header."""
        if not (self.plan and self.par):
            return "On pace", "...", GOOD
        if (lost := run.steps + self.plan.steps - self.par.steps) <= 0:
            return "On pace", "yes", GOOD
        return "Lost" if self.plan.proven and self.par.proven else "Lost about", str(lost), BAD


def _before(run: Run) -> State | None:
    return run.states[-2] if run.steps else None


def arrivals(state: State, moves: str) -> Job[dict[Cell, int]]:
    """The step at which some moves collect each chest, in order."""
    (row, column), found = state.cell, dict[Cell, int]()
    for step, move in enumerate(moves, 1):
        down, right = MOVES[move]
        if (row := row + down, column := column + right) in state.chests:
            found.setdefault((row, column), step)
        if step % 2000 == 0:
            yield
    return found
