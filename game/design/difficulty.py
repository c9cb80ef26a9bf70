"""How hard a level is: the share of a panel of model players who miss par. It is a model's
estimate, and docs/designing.md explains it."""

from contextlib import suppress
from dataclasses import dataclass

from game.design.players import PANEL_SIZE, Playthrough, panel, play
from game.design.survey import Survey
from game.solver import Deadline, Job, Plan, Solver, Undecided
from game.solver.subsets import MAX_CHESTS as MOST_CHESTS_ALWAYS_PROVEN

GRADES = {
    "easy": range(20),
    "medium": range(20, 50),
    "hard": range(50, 75),
    "expert": range(75, 101),
}
TOP_SCORE = 100

CHESTS_FOR_THE_PANEL = 1000  # chests times players; with many chests the panel shrinks
FEWEST_PLAYERS = 3  # one alone, who beat an unproven par, would make any level easy


@dataclass(frozen=True)
class Difficulty:
    """How the panel did. Until par is proven, the score can only turn out higher."""

    runs: tuple[int | None, ...]  # each player's steps; None for one who got stuck
    par: int  # or the best known
    bound: int  # that no route can beat

    @property
    def proven(self) -> bool:
        return self.bound == self.par

    @property
    def reached(self) -> int:
        return self.runs.count(self.par)

    @property
    def score(self) -> int:
        """0 to 100: the percentage who miss par."""
        return 100 * (len(self.runs) - self.reached) // len(self.runs)

    @property
    def grade(self) -> str:
        return next(grade for grade, scores in GRADES.items() if self.score in scores)

    @property
    def reasons(self) -> str:
        goal = "par" if self.proven else "the best known"
        words = f"a model's estimate: {self.reached} of {len(self.runs)} players reach {goal}"
        if stuck := self.runs.count(None):
            words += f", {stuck} {'gets' if stuck == 1 else 'get'} stuck"
        return words

    def __str__(self) -> str:
        score = self.score if self.proven else f"at least {self.score}"
        return f"{self.grade} ({score}), {self.reasons}"


class Rater:
    """Runs the panel on one level. It keeps each player's result, so a later call can add more."""

    def __init__(self, solver: Solver) -> None:
        self._solver = solver
        self._survey = Survey(solver)
        self.playthroughs: list[Playthrough] = []
        chests = max(len(solver.level.chests), 1)
        self._size = min(CHESTS_FOR_THE_PANEL // chests, PANEL_SIZE)

    def rate(self, players: int = PANEL_SIZE) -> Job[Difficulty]:
        """The difficulty as the first `players` of the panel find it. Raises Unsolvable or
        Undecided."""
        plan = yield from best_plan(self._solver)
        for player in panel()[len(self.playthroughs) : min(players, self._size)]:
            if len(self.playthroughs) >= FEWEST_PLAYERS and self._survey.is_spent:
                break
            self.playthroughs.append((yield from play(player, self._survey)))
            yield
        runs = tuple(played.steps for played in self.playthroughs)
        best = min([plan.steps, *(steps for steps in runs if steps is not None)])
        return Difficulty(runs, best, plan.bound)


def assess(solver: Solver) -> Job[Difficulty]:
    """The difficulty of a solver's level. Raises Unsolvable or Undecided."""
    return Rater(solver).rate()


def assess_by(deadline: Deadline, solver: Solver) -> Job[Difficulty | None]:
    """The difficulty against the best plan found by a deadline, or None if the panel has not
    finished by then. Either way the solver has a plan. Raises Unsolvable or Undecided.

    The panel plays first, for up to half of the time, since a search may use all that it is given.
    """
    rater = Rater(solver)
    with suppress(Undecided):  # a first plan may need the longer search below
        yield from solver.search(Deadline(0))
        yield from deadline.half().fit(rater.rate(), grace=0)
    yield from solver.search(deadline)
    return (yield from deadline.fit(rater.rate()))


def best_plan(solver: Solver) -> Job[Plan]:
    """The plan that a level is rated against: a proven one if it has few chests, and otherwise the
    best that the solver already has, or else its repeatable plan."""
    start = solver.start
    if len(start.chests) <= MOST_CHESTS_ALWAYS_PROVEN:
        return (yield from solver.plan(start))
    return solver.known(start) or (yield from solver.repeatable_plan())
