"""The ways in which a generated level falls short of what the generator aims at, in words."""

from collections.abc import Collection
from contextlib import suppress

from game.design.analysis.judgement import judge
from game.design.analysis.orders import is_exact_for
from game.design.features import Feature, in_order, matters, without
from game.maze import Level, counted
from game.solver import Job, Solver, Undecided
from game.solver.jobs import within

NOT_JUDGED = "ties, idle tiles and dead rooms were not ruled out"


def shortfalls(level: Level, features: Collection[Feature], seconds: float) -> Job[list[str]]:
    """A message for each shortfall, and for whatever so many seconds could not check."""
    present = [feature for feature in in_order(features) if without(level, feature) != level]
    verdicts: dict[Feature, bool | None] = dict.fromkeys(present)
    faults = [NOT_JUDGED]

    def check() -> Job[None]:
        solver = Solver(level)
        for feature in present:
            verdicts[feature] = yield from matters(solver, feature)
        if is_exact_for(level):
            with suppress(Undecided):
                faults[:] = yield from _faults(solver)

    yield from within(seconds, check())
    groups = {
        "no place was found for": [each for each in in_order(features) if each not in present],
        "par is the same without the": [each for each in present if verdicts[each] is False],
        "par was not proven to depend on the": [each for each in present if verdicts[each] is None],
    }
    return [f"{words} {' or '.join(group)}" for words, group in groups.items() if group] + faults


def _faults(solver: Solver) -> Job[list[str]]:
    """What keeps a level from being sound."""
    judgement, faults = (yield from judge(solver)), []
    if judgement.best_orders > 1:
        faults.append(f"{judgement.best_orders:,} orders tie for best")
    if idle := len(judgement.idle_tiles):
        faults.append(f"no trap uses {counted(idle, 'idle piece')}")
    if dead := len(judgement.dead_floor):
        faults.append(f"{dead:,} cells are in dead rooms, where no best route or trap goes")
    return faults
