"""The review's reasons and figures as English sentences.

A figure that counts the whole run says "in all". One that is not proven says "about", or is
measured against "the best known route".
"""

from collections.abc import Sequence
from string import ascii_uppercase
from typing import NamedTuple, assert_never

from game.maze import MOVE_NAMES, Cell, Level, counted, place
from game.maze.tiles import CHEST, FLOWS, ICE, KIND_OF
from game.solver.plans import Obstacle, Unsolvable
from game.solver.review import reasons
from game.solver.review.motifs import Motif
from game.solver.review.reasons import Cause, Fact, Misstep, MistakeKind, Reason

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


def words(reason: Reason, level: Level, with_places: bool, voice: Voice) -> Words:
    """A reason in words. `with_places` adds the row and column to each name, the first time."""
    name = _Names(level, with_places)
    cause = _cause(reason.cause, name)
    why = " ".join(_capital(_fact(fact, name, voice)) for fact in reason.why)
    advice = " ".join(_capital(_fact(fact, name, voice)) for fact in reason.advice)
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


def sums(reason: Reason, cost: int | None) -> str:
    """What the differences between a reason's two ways add up to, beside its mistake's cost."""
    own, better, _, _, ways = reason.evidence
    if ways is None:
        match reason.why:
            case [reasons.Walks(walks, better_walks, _)]:
                return _saving(sum(walks) - sum(better_walks), cost)
        return ""
    orange, blue = ([each.run.steps for each in line if not each.is_thin] for line in (own, better))
    if isinstance(reason.why[0], reasons.Walks | reasons.NearerEnd):  # which have the figures
        said = "Those walks are bold; any thin ones are the same for both."
    elif blue:
        said = f"Only the bold parts differ: {_sum(orange)} in orange, {_sum(blue)} in blue."
    else:
        said = f"Blue does without the bold orange part: {_sum(orange)}."
    if ways.own.run.state != ways.shorter.run.state and not ways.own.run.complete:
        said = f"{said} The rest is as long either way."
    return f"{said} {_saving(ways.saved, cost)}".rstrip()


def _saving(saved: int, cost: int | None) -> str:
    """Why the shorter way does not save just what its mistake cost, if it does not."""
    if cost is None or saved == cost:
        return ""
    if saved > cost:
        return f"This change saves {saved}: the {cost} lost here, and {saved - cost} lost later."
    return f"This one change saves {saved} of the {cost}."


def _sum(terms: Sequence[int]) -> str:
    """Some steps, with their terms if they are few."""
    if not 1 < len(terms) <= reasons.MOST_TERMS:
        return _steps(sum(terms))
    return f"{'+'.join(map(str, terms))} = {_steps(sum(terms))}"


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
    if cause.better and cause.more:
        return f"taking other chests before {name(cause.better)}"
    if cause.better:
        return f"taking {name(cause.taken)} before {name(cause.better)}"
    if cause.more:
        more = "one" if cause.more == 1 else cause.more
        return f"taking {name(cause.taken)} and the {more} after it too soon"
    return f"taking {name(cause.taken)} next"


def _fact(fact: Fact, name: _Names, voice: Voice) -> str:
    you, were = voice.you, voice.were
    match fact:
        case reasons.DeadEnd(chest):
            return (
                f"{name(chest)} is in the longest remaining dead end, "
                f"and {you} walked in and out again."
            )
        case reasons.FarEnd(chest, back):
            return (
                f"After {name(chest)}, {you} had {_steps(back)} to walk back. "
                "Ending there saves that walk."
            )
        case reasons.Loop():
            return (
                f"{voice.your} way round the loop made {you} cover ground twice. "
                "A better way goes round in the other direction."
            )
        case reasons.PassedBy(chest, near):
            return (
                f"{you} {were} {_steps(near)} from {name(chest)}, left it behind, "
                "and had to come back for it."
            )
        case reasons.OnTheWay(chest, is_passed):
            later = "passes it later anyway" if is_passed else "gets it later with less of a detour"
            return f"{you} made a detour for {name(chest)}, but a better way {later}."
        case reasons.Detours(chest, now, later):
            price = f"it adds only {later}" if later else "it is on the way"
            return f"{name(chest)} added {_steps(now)} when {you} took it; taken later, {price}."
        case reasons.MidRow(taken, last, back):
            return (
                f"{you} began in the middle, at {name(taken)}, "
                f"and so had {_steps(back)} to walk back from {name(last)}."
            )
        case reasons.NearerEnd(taken, far, better, near):
            return (
                f"{you} walked {_steps(far)} to {name(taken)}, at one end of the row; "
                f"{name(better)}, at the other, was only {near} away."
            )
        case reasons.Walks(own, better, lure):
            differ = f"{name(lure)} came sooner, but where" if lure else "where"
            return (
                f"{differ} they differ, {voice.your} order takes {_sum(own)}, "
                f"and a better one {_sum(better)}."
            )
        case reasons.OneWay(taken, better, there, back):
            return (
                f"From {name(taken)} to {name(better)} is {there} steps, "
                f"but from {name(better)} to {name(taken)} is only {back}."
            )
        case reasons.GateFirst(gate, key):
            return f"{you} came to {name(gate)} while it was shut, with {name(key)} still to fetch."
        case reasons.LateKey(key, gate, taken, went_round):
            shut = f"{name(gate)} was shut, so {you} had to go round it. " if went_round else ""
            return (
                f"{shut}A better way takes {name(key)} before {name(taken)}, "
                f"and so can cut through {name(gate)}."
            )
        case reasons.Brake(key, gate, goal):
            stops = f"gets to {name(goal)} by stopping" if goal else "stops"
            return (
                f"A better way {stops} against {name(gate)} while it is shut; "
                f"{you} went on to take {name(key)} without that stop."
            )
        case reasons.Tunnel(entrance, until):
            missed = _did_not(until, name, voice)
            return f"A better way goes through {name(entrance)}, and {missed}."
        case reasons.Ride(rides, until):
            missed = _did_not(until, name, voice)
            count, cells = len(rides), sum(map(len, rides))
            if count > 1:
                gain = f"{cells} cells in {count} steps"
                return f"A better way makes {count} rides that {missed}: {gain}."
            ride = f"{name(rides[0][0])}, {cells} cells in one step"
            return f"A better way rides {ride}, and {missed}."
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


def _did_not(until: Cell | None, name: _Names, voice: Voice) -> str:
    return f"{voice.you} did not" + (f" until after {name(until)}" if until else "")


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
