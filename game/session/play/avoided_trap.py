"""The trap that a run with no mistake avoided: the model players' commonest miss, reviewed."""

from contextlib import suppress
from typing import NamedTuple

from game.maze import Run
from game.session.play.game import REVIEW_SECONDS
from game.solver import Job, Review, Undecided, continued, review_run


class AvoidedTrap(NamedTuple):
    review: Review  # of the trap's own run, which has a mistake
    players: int  # who fell for it
    panel: int  # how many played
    cost: int | None  # its steps beyond the player's; None if it leaves no way to finish


def find_avoided_trap(review: Review) -> Job[AvoidedTrap | None]:
    """The commonest trap that is worse than a winning run, if the model players have one."""
    # Imported only now, so that the game starts without them.
    from game.design.analysis.traps import find_traps
    from game.design.difficulty import Rater

    solver, rater = review.solver, Rater(review.solver)
    for trap in (yield from find_traps(solver, rater)):
        cost = None if trap.steps is None else trap.steps - review.run.steps
        if trap.moves and (cost is None or cost > 0):
            run = yield from continued(Run.of(solver.level), trap.moves)
            with suppress(Undecided):  # a run that gets stuck is no route for the solver to learn
                of_trap = yield from review_run(solver, run, REVIEW_SECONDS)
                if of_trap.mistakes:
                    return AvoidedTrap(of_trap, trap.players, len(rater.playthroughs), cost)
    return None
