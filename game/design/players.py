"""A panel of model players. Each drafts an order for the chests, mends it, and walks it.

They use whole numbers only, so that every machine agrees. To change a number here changes every
score, and with them the campaign's order and the levels that seeds give.
"""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from game.design.seeded_random import SeededRandom
from game.design.survey import NO_WAY, Survey
from game.maze import Cell
from game.solver import Job

PANEL_SIZE = 40
SWEEP = 0  # the look-ahead of a player who sweeps across the level toward a far chest instead

# Players take these in turn. The lengths share no factor, so that the traits mix.
LOOK_AHEADS = (SWEEP, 3, SWEEP, 2, SWEEP)
MENDINGS = (1, 2, 0, 1)  # times that a player goes over the draft
ERROR_PERCENTS = (10, 20, 15)  # percent of a walk's ground by which it may be misjudged
OVERSIGHTS = (0, 30, 0, 10, 0, 60, 10)  # percent of the short cuts by a ride or a tunnel

ERROR_SLOTS = 61  # a prime; each pair of stops is hashed to one of so many misjudgements
FAR_ENDS = (0, 0, 0, 1, 1, 2)  # a sweep ends at the farthest chest, the next, or the one after
PULLS = (60, 75, 90)  # percent; how much a sweep prefers chests that are far from its end
NEAR = 3  # chests that a player thinks of going to next
LONGEST_STRETCH = 16  # chests that one mending may rearrange
HUNDREDTHS = 100  # of a step, in which players judge
SEEMS_NO_WAY = HUNDREDTHS * NO_WAY
CHESTS_A_SLICE = 16

Order = list[int]


class Player(NamedTuple):
    look_ahead: int
    mendings: int
    far_end: int
    pull: int
    errors: list[int]  # percent by which distance is misjudged, for each error slot
    overlooks: list[bool]  # whether a short cut is missed, for each error slot


class Leg(NamedTuple):
    """A player's walk to a chest: a shortest one, or the evident one where that is longer."""

    chest: Cell
    misses_short_cut: bool


class Playthrough(NamedTuple):
    steps: int | None  # None for a player who gets stuck
    legs: tuple[Leg, ...]


@cache
def panel() -> list[Player]:
    """The same players for every level. Any first few of them are a fair sample."""
    random = SeededRandom("panel")
    players = []
    for number in range(PANEL_SIZE):
        most_error = ERROR_PERCENTS[number % len(ERROR_PERCENTS)]
        oversight = OVERSIGHTS[number % len(OVERSIGHTS)]
        player = Player(
            look_ahead=LOOK_AHEADS[number % len(LOOK_AHEADS)],
            mendings=MENDINGS[number % len(MENDINGS)],
            far_end=random.pick(FAR_ENDS),
            pull=random.pick(PULLS),
            errors=[random.below(2 * most_error + 1) - most_error for _ in range(ERROR_SLOTS)],
            overlooks=[random.chance(oversight) for _ in range(ERROR_SLOTS)],
        )
        players.append(player)
    return players


def play(player: Player, survey: Survey) -> Job[Playthrough]:
    """The way that a player goes, up to the last chest or until there is no way on."""
    simulation = Simulation(player, survey)
    order = yield from simulation.draft()
    for _ in range(player.mendings):
        if not (yield from simulation.mend(order)):
            break
    return (yield from simulation.walk(order))


class View(NamedTuple):
    """The distances from a stop to the chests, real and as one player judges them."""

    fewest: list[int]  # steps to each chest
    steps: list[int]  # by the way that the player would take
    seems: list[int]  # the same as it is judged, in hundredths
    nearest: list[int]  # the chests, from the one that seems nearest


class Simulation:
    """One player's choices on one level."""

    def __init__(self, player: Player, survey: Survey) -> None:
        self._player, self._survey = player, survey
        # By stop, then by the keys that are left. Hot loops look here before they call `_view`.
        self._views: list[dict[int, View]] = [{} for _ in range(survey.start + 1)]

    def draft(self) -> Job[Order]:
        """A first order, chosen a chest at a time."""
        survey, look_ahead = self._survey, self._player.look_ahead
        pulls = (yield from self._pulls()) if look_ahead == SWEEP and survey.chests else None
        here, left = survey.start, survey.every_chest
        order: Order = []
        while left:
            if pulls:
                here = yield from self._sweep_on(here, left, pulls)
            else:
                depth = 1 if survey.is_spent else look_ahead
                _, here = yield from self._look_ahead(here, left, depth)
            order.append(here)
            left -= 1 << here
            if len(order) % CHESTS_A_SLICE == 0:
                yield
        return order

    def mend(self, order: Order) -> Job[bool]:
        """Goes over an order once, keeping each change that seems shorter. True if any did."""
        here, left, mended = self._survey.start, self._survey.every_chest, False
        for place in range(len(order) - 1):
            if self._survey.is_spent:
                break
            view = yield from self._view(here, left)
            ahead = order[place : place + LONGEST_STRETCH + 1]
            is_last = place + LONGEST_STRETCH >= len(order)
            so_far = yield from self._running_totals(here, left, ahead)
            best, most_saved = None, 0
            for stretch in _rearranged(ahead, _near(view, left), is_last):
                before = so_far[len(stretch) - 1]
                saved = before - (yield from self._length(here, left, stretch, before - most_saved))
                if saved > most_saved:
                    best, most_saved = stretch, saved
            if best:
                order[place : place + len(best)] = best
                mended = True
            here = order[place]
            left -= 1 << here
            yield
        return mended

    def walk(self, order: Order) -> Job[Playthrough]:
        """How an order turns out. Nobody walks past a chest."""
        here, left, steps = self._survey.start, self._survey.every_chest, 0
        legs: list[Leg] = []
        for target in order:
            while left >> target & 1:
                view = yield from self._view(here, left)
                if view.steps[target] == NO_WAY:
                    here = _near(view, left)[0]  # the order cannot be kept to yet, if ever
                    if view.steps[here] == NO_WAY:
                        return Playthrough(None, tuple(legs))
                else:
                    here = yield from self._first_on_the_way(view, left, target)
                steps += view.steps[here]
                left -= 1 << here
                legs.append(Leg(self._survey.cells[here], view.steps[here] > view.fewest[here]))
        return Playthrough(steps, tuple(legs))

    def _view(self, stop: int, left: int) -> Job[View]:
        shut = left & self._survey.keys
        if shut not in self._views[stop]:
            ways = yield from self._survey.ways(stop, left)
            errors, overlooks = self._player.errors, self._player.overlooks
            error_slots = _error_slots(stop, len(ways.shortest))
            steps = ways.shortest
            if ways.evident != steps:
                walks = zip(error_slots, ways.evident, steps, strict=True)
                steps = [evident if overlooks[slot] else fewest for slot, evident, fewest in walks]
            seems = [
                SEEMS_NO_WAY if length == NO_WAY else HUNDREDTHS * length + errors[slot] * ground
                for slot, length, ground in zip(error_slots, steps, ways.ground, strict=True)
            ]
            nearest = sorted(self._survey.chests, key=seems.__getitem__)
            self._views[stop][shut] = View(ways.shortest, steps, seems, nearest)
        return self._views[stop][shut]

    def _pulls(self) -> Job[list[int]]:
        """For a sweep, a discount on each chest's distance that grows with its way to the end."""
        from_start = yield from self._view(self._survey.start, left=0)
        farthest = from_start.nearest[::-1]
        middle = (len(farthest) - 1) // 2
        end = farthest[min(self._player.far_end, middle)]
        from_end = yield from self._view(end, left=0)
        pulls = [0 if far == SEEMS_NO_WAY else far for far in from_end.seems]
        pulls[end] = 0
        return [far * self._player.pull // 100 for far in pulls]

    def _sweep_on(self, here: int, left: int, pulls: list[int]) -> Job[int]:
        view = yield from self._view(here, left)
        _, chest = min([(view.seems[chest] - pulls[chest], chest) for chest in _near(view, left)])
        return chest

    def _look_ahead(self, here: int, left: int, depth: int) -> Job[tuple[int, int]]:
        """The least judged length of a walk through `depth` more chests, and its first chest."""
        views, keys = self._views, self._survey.keys
        view = views[here].get(left & keys) or (yield from self._view(here, left))
        near = _near(view, left)
        if depth == 1 or len(near) == 1:
            return view.seems[near[0]], near[0]
        totals = []
        for chest in near:
            onward, _ = yield from self._look_ahead(chest, left - (1 << chest), depth - 1)
            totals.append((view.seems[chest] + onward, chest))
        return min(totals)

    def _running_totals(self, here: int, left: int, stretch: Order) -> Job[list[int]]:
        """The judged length of a stretch up to each of its chests."""
        views, keys, total, totals = self._views, self._survey.keys, 0, []
        for chest in stretch:
            view = views[here].get(left & keys) or (yield from self._view(here, left))
            total += view.seems[chest]
            totals.append(total)
            here, left = chest, left - (1 << chest)
        return totals

    def _length(self, here: int, left: int, stretch: Order, enough: int) -> Job[int]:
        """How long a stretch seems. The count stops once it has reached `enough`."""
        views, keys, total = self._views, self._survey.keys, 0
        for chest in stretch:
            view = views[here].get(left & keys) or (yield from self._view(here, left))
            total += view.seems[chest]
            if total >= enough:
                break
            here, left = chest, left - (1 << chest)
        return total

    def _first_on_the_way(self, view: View, left: int, target: int) -> Job[int]:
        """The nearest chest that lies on a shortest walk to the target, or else the target."""
        whole, first = view.steps[target], target
        for chest in _near(view, left):
            if view.steps[chest] < view.steps[first]:
                onward = yield from self._view(chest, left - (1 << chest))
                if view.steps[chest] + onward.steps[target] <= whole:
                    first = chest
        return first


@cache
def _error_slots(stop: int, chests: int) -> list[int]:
    """The error slot for the walk from a stop to each chest. It is the same there and back."""
    return [((stop + 1) * (chest + 1) + (stop ^ chest)) % ERROR_SLOTS for chest in range(chests)]


def _near(view: View, left: int) -> list[int]:
    """The few chests left that seem nearest."""
    near = []
    for chest in view.nearest:
        if left >> chest & 1:
            near.append(chest)
            if len(near) == NEAR:
                break
    return near


def _rearranged(ahead: Order, near: list[int], is_last: bool) -> Iterator[Order]:
    """Other orders for the first few chests ahead (2-opt and Or-opt moves). Each keeps the chests
    of the stretch that it would replace, and its last chest unless the level ends there."""
    first = ahead[0]
    for chest in near:
        if chest != first and chest in ahead[:LONGEST_STRETCH]:
            at = ahead.index(chest)
            join = ahead[at + 1 : at + 2]
            yield ahead[at::-1] + join  # undo a crossing
            if at > 1:
                yield [chest, *ahead[:at], *join]  # fetch a chest sooner
    if is_last and len(ahead) > 2:
        yield ahead[::-1]  # go round the other way
        yield [*ahead[1:], first]  # leave a chest until last
