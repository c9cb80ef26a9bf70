"""What to tell the player when a level has no par, or one that is not proven."""

from game.maze import FlawedLevel, InputError, counted, place
from game.session.play.coach import Coach
from game.solver import Obstacle, Unsolvable

MOST_CHESTS_NAMED = 2
NO_CHEST = "This level has no chest to collect."


def unproven_gap(coach: Coach) -> str:
    """A sentence that gives par's lower bound, once par has long stayed unproven."""
    if coach.par is None or not coach.is_par_overdue:
        return ""
    return f"Par is not proven, but it is at least {coach.par.bound}."


def warning(error: InputError) -> str:
    """What is wrong with a level, in few enough words for a line."""
    match error:
        case FlawedLevel(flaws=[first, *others]):
            more = f" And {counted(len(others), 'other defect')}." if others else ""
            return f"At {place(first.cell)}: {first.cause_on_board}.{more}"
        case Unsolvable(obstacle=Obstacle.OUT_OF_REACH) if len(error.chests) > MOST_CHESTS_NAMED:
            return f"John cannot reach the {len(error.chests)} chests that are crossed out."
    return f"{error}."
