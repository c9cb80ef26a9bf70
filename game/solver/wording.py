"""All of the solver's English."""

from game.maze import MOVE_NAMES, Cell, counted, place
from game.solver.reasons import Misstep, Obstacle, Reason

NO_ENGINE = "the solver has no method that is right for this level's tiles"
UNDECIDED = "The solver ran out of time or memory before it could tell"

CAUSES = {
    Misstep.NEARER_CHEST: "taking the near chest {turn}",
    Misstep.FARTHER_CHEST: "taking the far chest {turn}",
    Misstep.EQUALLY_FAR_CHEST: "taking the wrong chest {turn}",
    Misstep.TURNED_BACK: "turning back",
    Misstep.CAME_BACK: "going {way} and coming back",
    Misstep.LONG_WAY: "going the long way, {way},",
    Misstep.STUCK: "going {way}",
}


def cause(reason: Reason) -> str:
    """What a mistake was, as the subject of a sentence."""
    turn = "first" if reason.chest_number == 1 else f"as number {reason.chest_number}"
    return CAUSES[reason.misstep].format(turn=turn, way=MOVE_NAMES[reason.move])


def mistake(step: int, reason: Reason, cost: int | None) -> str:
    if cost is None:
        return f"Step {step}: {cause(reason)} left no way to finish"
    return f"Step {step}: {cause(reason)} cost {counted(cost, 'step')}"


def obstacle(kind: Obstacle, chests: list[Cell]) -> str:
    places = "; ".join(place(chest) for chest in chests)
    match kind:
        case Obstacle.OUT_OF_REACH if len(chests) == 1:
            return f"John cannot reach the chest at {places}"
        case Obstacle.OUT_OF_REACH:
            return f"John cannot reach {len(chests)} chests, at {places}"
        case Obstacle.BEHIND_OWN_GATE:
            return f"The key at {places} is behind its own gate"
        case Obstacle.BEHIND_EACH_OTHER:
            return f"The keys at {places} are behind each other's gates"
        case Obstacle.EITHER_CHEST:
            return f"John can have either of the chests at {places}, but not both"
        case Obstacle.NO_ORDER:
            return "In whatever order John takes the chests, he is stuck before the last"
