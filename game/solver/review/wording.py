"""The review's reasons and figures as English sentences."""

from string import ascii_uppercase
from typing import NamedTuple, assert_never

from game.maze import MOVE_NAMES, Cell, Level, counted, place
from game.maze.tiles import CHEST, FLOWS, KIND_OF
from game.solver.plans import Unsolvable
from game.solver.review import reasons
from game.solver.review.reasons import Cause, Fact, Misstep, MistakeKind, Reason

KINDS = {
    MistakeKind.ORDER: "the wrong order",
    MistakeKind.PATH: "footwork",
    MistakeKind.STUCK: "this move",
}
MISSTEPS = {
    Misstep.TURNED_BACK: "turning back",
    Misstep.CAME_BACK: "going {way} and coming back",
    Misstep.LONG_WAY: "going {way}, the long way round,",
    Misstep.OTHER: "going {way}",
}


class Words(NamedTuple):
    """A reason in words, and each cell that they speak of, with its label if it needs one."""

    cause: str  # as the subject of a sentence
    why: str
    advice: str
    labels: dict[Cell, str]


class _Names:
    """Names cells as they come up. Keys, gates and tunnels have their own marks, and need no
    label. A chest gets a letter that no gate has: always the same, if there are enough."""

    def __init__(self, level: Level, with_places: bool) -> None:
        self.labels: dict[Cell, str] = {}
        self._level, self._with_places = level, with_places
        self._letters = sorted(ascii_uppercase, key=lambda letter: letter in level.tiles)

    def __call__(self, cell: Cell) -> str:
        tile, is_new = self._level[cell], cell not in self.labels
        if is_new:
            self.labels[cell] = self._letter(cell) if tile == CHEST else ""
        if tile in FLOWS:
            name = "the current" if self._with_places else "the ringed current"
        else:
            name = f"{KIND_OF[tile].noun} {self.labels[cell] or tile.upper()}"
        return f"{name} ({place(cell)})" if is_new and self._with_places else name

    def _letter(self, chest: Cell) -> str:
        level = self._level
        if len(level.chests) > len(self._letters):
            return self._letters[len(self.labels)]
        return self._letters[level.find(CHEST).index(chest)]


def words(reason: Reason, level: Level, proven: bool, with_places: bool) -> Words:
    """A reason in words. `with_places` adds the row and column to each name, the first time."""
    name = _Names(level, with_places)
    route = "the best route from here" if proven else "the best known route from here"
    cause = _cause(reason.cause, name)
    why = " ".join(_fact(fact, name, route) for fact in reason.why)
    advice = " ".join(_fact(fact, name, route) for fact in reason.advice)
    return Words(cause, why, advice, name.labels)


def mistake(step: int, cause: str, cost: int | None) -> str:
    if cost is None:
        return f"Step {step}: {cause} left no way to finish"
    return f"Step {step}: {cause} cost {counted(cost, 'step')}"


def unexplained(step: int, kind: MistakeKind, cost: int | None) -> str:
    """Where a mistake was, with nothing of what would have been better."""
    return mistake(step, KINDS[kind], cost)


def losses(lost: dict[MistakeKind, int]) -> str:
    order, footwork = lost[MistakeKind.ORDER], lost[MistakeKind.PATH]
    if not footwork:
        return f"You lost {counted(order, 'step')} to the order of the chests, none to footwork."
    if not order:
        return f"You lost {counted(footwork, 'step')} to footwork, none to the order of the chests."
    return f"You lost {counted(order, 'step')} to the order of the chests, {footwork} to footwork."


def rank(shorter: int, orders: int) -> str:
    if not shorter:
        return f"None of the {orders:,} orders beats yours."
    return f"Your order ranks {_ordinal(shorter + 1)} of the {orders:,} possible."


def nearest_first(steps: int | None) -> str:
    if steps is None:
        return "Always taking the nearest chest gets John stuck."
    return f"Always taking the nearest chest takes {counted(steps, 'step')}."


def _cause(cause: Cause, name: _Names) -> str:
    if isinstance(cause, reasons.WrongWay):
        return MISSTEPS[cause.misstep].format(way=MOVE_NAMES[cause.move])
    if cause.better is None:
        return f"heading for {name(cause.taken)}"
    return f"taking {name(cause.taken)} before {name(cause.better)}"


def _fact(fact: Fact, name: _Names, route: str) -> str:
    match fact:
        case reasons.WrongEnd(last, least_total):
            ending = f"ends at {name(last)}, as yours did"
            return f"No route from here that {ending}, beats {least_total}."
        case reasons.PassedBy(chest, near, far):
            return (
                f"You were {counted(near, 'step')} from {name(chest)}, left it, "
                f"and later walked {far} to fetch it."
            )
        case reasons.WrongWayRound(count, first, last):
            return (
                f"You took the next {count} chests the wrong way round, "
                f"from {name(first)} to {name(last)}."
            )
        case reasons.OnTheWay(chest, now, later):
            price = f"for only {later}" if later else "on its way"
            return (
                f"Fetching {name(chest)} now took you {counted(now, 'step')} out of your way; "
                f"{route} picks it up later, {price}."
            )
        case reasons.Retraced(own, better):
            less = f"does for only {better}" if better else "never does"
            return f"You went back over your own track for {counted(own, 'step')}; {route} {less}."
        case reasons.LongWalk(start, end, steps):
            return (
                f"That left you a walk of {steps} steps from {name(start)} to {name(end)}, "
                f"which {route} avoids."
            )
        case reasons.OneWay(taken, better, there, back):
            return (
                f"From {name(taken)} to {name(better)} is {there} steps, "
                f"but from {name(better)} to {name(taken)} is only {back}."
            )
        case reasons.GateFirst(gate, key, steps_early):
            return (
                f"You reached {name(gate)} while it was shut, "
                f"{counted(steps_early, 'step')} before you had {name(key)}."
            )
        case reasons.EarlyKey(key, gate):
            return (
                f"You took {name(key)} too soon: {route} needs {name(gate)} shut, to stop against."
            )
        case reasons.Shortcut(cell, leads_to, until):
            passage = name(cell)
            unused = (
                f"did not use {passage} before {name(until)}" if until else f"never used {passage}"
            )
            return f"You {unused}; {route} goes through it to {name(leads_to)}."
        case reasons.Detour(chest, fewest, walked):
            return f"You were {counted(fewest, 'step')} from {name(chest)}, and took {walked}."
        case reasons.Carried(chest, steps):
            return f"That move left you {counted(steps, 'step')} from {name(chest)}."
        case reasons.NoWayOn(kind, chests):
            return f"{Unsolvable(list(chests), kind)}."
        case reasons.BetterChest(chest, total, last):
            following = name(chest)
            ending = f" and end at {name(last)}" if last else ""
            return f"Take {following} next{ending}: you can finish in {total}."
        case reasons.BetterMove(move, total):
            return f"Go {MOVE_NAMES[move]} here: you can finish in {total}."
        case reasons.AtLeast(chest, least_total):
            return f"With {name(chest)} next, no route beats {least_total}."
    assert_never(fact)


def _ordinal(number: int) -> str:
    if number % 100 in (11, 12, 13):
        return f"{number:,}th"
    ending = {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number:,}{ending}"
