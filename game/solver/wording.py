"""All of the solver's English."""

from game.maze import MOVE_NAMES, Cell, counted, place
from game.solver.reasons import Misstep, Reason

NO_ENGINE = "the solver has no method that is right for this level's tiles"

CAUSES = {
    Misstep.NEARER_CHEST: "taking the near chest {turn}",
    Misstep.FARTHER_CHEST: "taking the far chest {turn}",
    Misstep.EQUALLY_FAR_CHEST: "taking the wrong chest {turn}",
    Misstep.TURNED_BACK: "turning back",
    Misstep.CAME_BACK: "going {way} and coming back",
    Misstep.LONG_WAY: "going the long way, {way},",
}


def cause(reason: Reason) -> str:
    """What a mistake was, as the subject of a sentence."""
    turn = "first" if reason.chest_number == 1 else f"as number {reason.chest_number}"
    return CAUSES[reason.misstep].format(turn=turn, way=MOVE_NAMES[reason.move])


def mistake(step: int, reason: Reason, cost: int) -> str:
    return f"Step {step}: {cause(reason)} cost {counted(cost, 'step')}"


def out_of_reach(chests: list[Cell]) -> str:
    places = "; ".join(place(chest) for chest in chests)
    if len(chests) == 1:
        return f"John cannot reach the chest at {places}"
    return f"John cannot reach {len(chests)} chests, at {places}"
