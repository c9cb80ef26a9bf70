"""The review's reasons and figures as English sentences.

A figure that counts the whole run says "in all". One that is not proven says "about", or is
measured against "the best known route".
"""

from string import ascii_uppercase
from typing import NamedTuple, assert_never

from game.maze import MOVE_NAMES, Cell, Level, counted, place
from game.maze.tiles import CHEST, FLOWS, ICE, KIND_OF
from game.solver.plans import Obstacle, Unsolvable
from game.solver.review import reasons
from game.solver.review.motifs import Motif
from game.solver.review.reasons import Cause, Exchange, Fact, Misstep, MistakeKind, Reason

LETTERS = ascii_uppercase.replace("I", "")  # which would read as the pronoun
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


class Voice(NamedTuple):
    """How to speak of whoever made a run."""

    you: str
    your: str
    were: str


PLAYER = Voice("you", "your", "were")
FRIEND = Voice("your friend", "your friend's", "was")


class Words(NamedTuple):
    """A reason in words, and each cell that they speak of, with its label if it needs one."""

    cause: str  # as the subject of a sentence
    why: str
    advice: str
    labels: dict[Cell, str]


class _Names:
    """Names cells as they come up. Keys, gates and tunnels have their own marks, and need no
    label. Chests are A, B and C as they come up, but for any letter that a gate has."""

    def __init__(self, level: Level, with_places: bool) -> None:
        self.labels: dict[Cell, str] = {}
        self._level, self._with_places = level, with_places
        self._letters = iter(sorted(LETTERS, key=lambda letter: letter in level.tiles))

    def __call__(self, cell: Cell) -> str:
        tile, is_new = self._level[cell], cell not in self.labels
        if is_new:
            self.labels[cell] = next(self._letters) if tile == CHEST else ""
        if tile == ICE or tile in FLOWS:
            name = f"the {'' if self._with_places else 'marked '}{KIND_OF[tile].noun}"
        else:
            name = f"{KIND_OF[tile].noun} {self.labels[cell] or tile.upper()}"
        return f"{name} ({place(cell)})" if is_new and self._with_places else name


def words(reason: Reason, level: Level, proven: bool, with_places: bool, voice: Voice) -> Words:
    """A reason in words. `with_places` adds the row and column to each name, the first time."""
    name = _Names(level, with_places)
    route = "the best route from here" if proven else "the best known route from here"
    cause = _cause(reason.cause, name)
    why = " ".join(_capital(_fact(fact, name, route, voice)) for fact in reason.why)
    advice = " ".join(_capital(_fact(fact, name, route, voice)) for fact in reason.advice)
    return Words(cause, why, advice, name.labels)


def mistake(step: int, cause: str, cost: int | None, proven: bool) -> str:
    if cost is None:
        return f"Step {step}: {cause} left no way to finish"
    return f"Step {step}: {cause} cost {_steps(cost, proven)}"


def losses(lost: dict[MistakeKind, int], proven: bool = True, voice: Voice = PLAYER) -> str:
    """What a complete run lost to each kind of mistake."""
    order, footwork = lost[MistakeKind.ORDER], lost[MistakeKind.PATH]
    if order and footwork:
        split = f"{_steps(order)} to the order of the chests, and {footwork} to footwork"
    elif order:
        split = f"{_steps(order)} to the order of the chests"
    else:
        split = f"{_steps(footwork)} to footwork"
    measure = "" if proven else "against the best known route, "
    return _capital(f"{measure}{voice.you} lost {split}.")


def losses_so_far(steps: int, is_stuck: bool, proven: bool, voice: Voice) -> str:
    """What a run that is not complete lost. It has no whole order to blame or to clear."""
    when = "Before getting stuck," if is_stuck else "So far"
    if steps:
        return f"{when} {voice.you} lost {_steps(steps, proven)}."
    return f"{when} {voice.you} lost no steps{'' if proven else ' against the best known route'}."


def no_loss(steps: int, proven: bool) -> str:
    return f"Not a step wasted in {_steps(steps)}." if proven else "No shorter route is known."


def rank(shorter: int, orders: int, voice: Voice = PLAYER) -> str:
    if not shorter:
        return f"No order of the chests beats {'yours' if voice is PLAYER else voice.your}."
    return _capital(f"{voice.your} order ranks {_ordinal(shorter + 1)} of {orders:,}.")


def nearest_first(steps: int | None) -> str:
    """It says "can", since another choice between equally near chests may end otherwise."""
    if steps is None:
        return "Always taking the nearest chest can get John stuck."
    return f"Always taking the nearest chest can take {_steps(steps)}."


def lesson(motif: Motif) -> str:
    return f"{motif.title}. {motif.sentence}"


def exchange(ways: Exchange, cost: int | None, voice: Voice) -> str:
    """The steps of the two lines of an exchange, beside the cost of its mistake."""
    sums = (
        f"{_capital(voice.your)} way (orange) took {_steps(ways.own.steps)} from here; "
        f"blue gets the same chests in {ways.shorter.steps}."
    )
    if cost is None or ways.saved == cost:
        return sums
    if ways.saved > cost:
        return f"{sums} It also avoids a later mistake."
    return f"{sums} That change alone saves {ways.saved}."


def doubling_back(voice: Voice) -> str:
    return f"Gold marks where {voice.you} walked twice."


def verdict(steps: int, proven: bool, motif: Motif | None, mistakes: int) -> str:
    """What a complete run lost, and the motif of its costliest mistake once that is known."""
    loss = f"You lost {_steps(steps, proven)}."
    which = "The lesson" if mistakes == 1 else f"Lesson 1 of {mistakes}"
    return f"{loss}\n{which}: {motif.title}." if motif else loss


def after_earlier_mistakes(voice: Voice) -> str:
    return f"This starts from where earlier mistakes left {voice.you}."


def _cause(cause: Cause, name: _Names) -> str:
    if isinstance(cause, reasons.WrongWay):
        return MISSTEPS[cause.misstep].format(way=MOVE_NAMES[cause.move])
    if cause.better:
        taken = counted(cause.more + 1, "chest") if cause.more else name(cause.taken)
        return f"taking {taken} before {name(cause.better)}"
    when = f"and {cause.more} more too soon" if cause.more else "next"
    return f"taking {name(cause.taken)} {when}"


def _fact(fact: Fact, name: _Names, route: str, voice: Voice) -> str:
    you, were = voice.you, voice.were
    match fact:
        case reasons.DeadEnd(chest):
            return (
                f"{name(chest)} is in the longest dead end left, and {you} walked in and out again."
            )
        case reasons.FarEnd(chest, far, near):
            return (
                f"{you} went out to {name(chest)}, {_steps(far)} away, "
                f"and had to walk back: {voice.your} last chest was only {_steps(near)} away."
            )
        case reasons.Loop(chest):
            return (
                f"{name(chest)} is on a loop: {route} comes to it the other way round, "
                f"and doubles back less than {you} did."
            )
        case reasons.PassedBy(chest, near, far):
            return (
                f"{you} {were} {_steps(near)} from {name(chest)}, left it, "
                f"and came back for it from {_steps(far)} away."
            )
        case reasons.OnTheWay(chest, now, later):
            price = f"a detour of only {_steps(later)}" if later else "no detour"
            return (
                f"{name(chest)} took {you} {_steps(now)} out of the way; "
                f"{route} picks it up later, with {price}."
            )
        case reasons.PassedAgain(chest, after):
            return f"After {name(after)}, {you} came back anyway to where {name(chest)} had been."
        case reasons.OneWay(taken, better, there, back):
            return (
                f"From {name(taken)} to {name(better)} is {there} steps, "
                f"but from {name(better)} to {name(taken)} is only {back}."
            )
        case reasons.GateFirst(gate, key, by_way_of):
            shut = f"{you} came to {name(gate)} while it was shut, with {name(key)} still to fetch."
            if by_way_of:
                return f"{shut} {_capital(route)} takes {name(by_way_of)} on the way to that key."
            return shut
        case reasons.LateKey(key, gate, taken):
            return (
                f"{route} takes {name(key)} before {name(taken)}, "
                f"and then goes through {name(gate)}."
            )
        case reasons.Brake(key, gate):
            return (
                f"{route} stops against {name(gate)} while it is shut; "
                f"{you} went on to take {name(key)} without that stop."
            )
        case reasons.Tunnel(entrance, times, own_times, _) if own_times:
            trips = f"{times} trips through {name(entrance)}"
            return f"{route} makes {trips}; {you} made only {own_times}."
        case reasons.Tunnel(entrance, _, _, until):
            passage = name(entrance) + (f" on the way to {name(until)}" if until else "")
            return f"{route} goes through {passage}; {you} went on without it."
        case reasons.Ride(cells, until):
            passage = name(cells[0]) + (f" on the way to {name(until)}" if until else "")
            return (
                f"{route} rides {passage}, {len(cells)} cells in one step; "
                f"{you} went on without that ride."
            )
        case reasons.Detour(chest, fewest, walked):
            return (
                f"{you} {were} {_steps(fewest)} from {name(chest)}, and took {walked} to get there."
            )
        case reasons.LongLeg(chest, before, fewest, walked):
            origin = name(before) if before else "the start"
            return (
                f"The shortest way from {origin} to {name(chest)} was {_steps(fewest)}, "
                f"and {you} took {walked}."
            )
        case reasons.Carried():
            return f"That move brought {you} no nearer."
        case reasons.NoWayOn(Obstacle.OUT_OF_REACH, (chest, *others)):
            more = f", or {counted(len(others), 'other chest')}" if others else ""
            return f"After that move, John cannot reach {name(chest)}{more}."
        case reasons.NoWayOn(kind, chests):
            return f"{Unsolvable(list(chests), kind)}."
        case reasons.BetterChest(chest, total, last):
            if voice is PLAYER:
                choice = f"Take {name(chest)} next" + (f" and end at {name(last)}" if last else "")
            else:
                choice = f"{name(chest)} next" + (f", and {name(last)} last" if last else "")
            return _advice(choice, total, voice)
        case reasons.BetterMove(move, total):
            way = MOVE_NAMES[move]
            return _advice(f"{'Go' if voice is PLAYER else 'a step'} {way} here", total, voice)
        case reasons.AtLeast(chest, least_total):
            return f"From here, taking {name(chest)} next means at least {_in_all(least_total)}."
    assert_never(fact)


def _advice(choice: str, total: int, voice: Voice) -> str:
    if voice is PLAYER:
        return f"{choice}: you can finish in {_in_all(total)}."
    return f"With {choice}, {voice.you} could have finished in {_in_all(total)}."


def _steps(count: int, proven: bool = True) -> str:
    return f"{'' if proven else 'about '}{counted(count, 'step')}"


def _in_all(total: int) -> str:
    return f"{_steps(total)} in all"


def _capital(sentence: str) -> str:
    return sentence[0].upper() + sentence[1:]


def _ordinal(number: int) -> str:
    if number % 100 in (11, 12, 13):
        return f"{number:,}th"
    ending = {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number:,}{ending}"
