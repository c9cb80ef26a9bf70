"""What the player is told of the purse, in any mode where play is charged to a series."""

from game.maze import Run
from game.session.endless_state import MOST_FOR_GOING_BACK, PRICE_OF_HELP, REFILL, EndlessState

PRICES = (
    f"A step past par costs 1, going back up to {MOST_FOR_GOING_BACK}, "
    f"and help {PRICE_OF_HELP}. Par earns {REFILL}."
)
SAME_MAZE = "This is your maze in Endless."
PRACTICE = "This is practice: only the first finish of a run's latest maze counts."


def purse_note(state: EndlessState, best: int) -> str:
    """The line under the board."""
    standing = f"Score {state.score}, best {best}."
    if state.is_lost:
        return f"{standing} The run is over, and this is practice."
    if state.finished:
        return f"{standing} This maze has been counted, and more tries are practice."
    if state.free:
        return f"{standing} This maze is free: the purse counts from the next."
    return f"{standing} {PRICES}"


def purse_remarks(state: EndlessState, best: int, run: Run) -> list[str]:
    """The lines for the result card."""
    if state.is_lost:
        return ["The purse is empty, and the run is over."]
    if state.free:
        return ["The purse and the score count from the next maze."]
    if state.moves != run.moves:
        return [PRACTICE]
    gain = "nothing with help" if state.helped else f"+{state.points}"
    return [f"Score {state.score} ({gain}), best {best}.", _changes(state)]


def _changes(state: EndlessState) -> str:
    amounts = {"spent": state.spent, "earned": state.refill}
    changes = ", ".join(f"{steps} {verb}" for verb, steps in amounts.items() if steps)
    return f"Purse {state.purse} ({changes})." if changes else f"Purse {state.purse}."
