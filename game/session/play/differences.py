"""Where two plans from one position differ, as a few stretches of each."""

from game.maze import Run
from game.solver.review.exchanges import until_they_meet
from game.solver.review.ways import unshared_legs

MOST_STRETCHES = 3  # of each plan
STEPS_ON_DENSE = 14


def differences(own: Run, best: Run, dense: bool = False) -> tuple[list[Run], list[Run]]:
    """The first few legs of each plan that the other lacks, up to where the plans meet again.

    Plans share a leg if both go between its ends in as many steps, in either direction, since it
    then explains none of the difference in their lengths. On a `dense` level nearly every
    leg is one step, and says nothing alone, so each plan has one stretch: its next few steps.
    """
    if dense:
        own, best = until_they_meet(own.first(STEPS_ON_DENSE), best.first(STEPS_ON_DENSE))
        return [own], [best]
    own, best = until_they_meet(own, best)
    return _stretches(own, best), _stretches(best, own)


def _stretches(plan: Run, other: Run) -> list[Run]:
    legs = unshared_legs(plan, other)[:MOST_STRETCHES]
    return [plan.between(leg.start, leg.stop) for leg in legs]
