"""Turning moves into a run, a slice at a time: a route may have tens of thousands."""

from game.maze import Run
from game.solver.jobs import Job

STEPS_A_SLICE = 500


def continued(run: Run, moves: str) -> Job[Run]:
    """A run with more moves, cut short if the level ends on the way."""
    run = run.while_legal(moves[:STEPS_A_SLICE])
    for start in range(STEPS_A_SLICE, len(moves), STEPS_A_SLICE):
        yield
        run = run.while_legal(moves[start : start + STEPS_A_SLICE])
    return run
