"""Where two plans from one position differ, as a few stretches of each."""

from game.maze import Run
from game.solver.review.exchanges import unshared_legs

MOST_STRETCHES = 3  # of each plan
STEPS_ON_DENSE = 14


def differences(own: Run, best: Run, dense: bool = False) -> tuple[list[Run], list[Run]]:
    """The first few legs of each plan that the other lacks, up to where the plans meet again.

    Plans share a leg if both go between its ends in as many steps, in either direction, since it
    then explains none of the difference in their lengths. On a `dense` level nearly every
    leg is one step, and says nothing alone, so each plan has one stretch: its next few steps.
    """
    if dense:
        own, best = _until_they_meet(own.first(STEPS_ON_DENSE), best.first(STEPS_ON_DENSE))
        return [own], [best]
    own, best = _until_they_meet(own, best)
    return _stretches(own, best), _stretches(best, own)


def _until_they_meet(own: Run, best: Run) -> tuple[Run, Run]:
    """Both plans up to the first state, after a step of each, that they have in common."""
    steps_to = {state: step for step, state in enumerate(best.states) if step}
    for step, state in enumerate(own.states):
        if state in steps_to:
            return own.first(step), best.first(steps_to[state])
    return own, best


def _stretches(plan: Run, other: Run) -> list[Run]:
    return list(unshared_legs(plan, other)[:MOST_STRETCHES])
