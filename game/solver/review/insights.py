"""What sets John's route apart from the better one, in terms that a player can use next time.

Each function gives its fact if that holds, and otherwise nothing.
"""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from game.maze import MOVES, Cell, Run, State, neighbour, rules
from game.maze.tiles import FLOWS, GATE_OF, GATES, KEY_OF, TUNNELS
from game.solver.jobs import Job
from game.solver.review import reach, reasons
from game.solver.review.forks import Fork
from game.solver.review.reasons import Fact

FEWEST_FOR_A_ROUND = 3  # chests
FAR_TO_NEAR = 2  # a walk back for a chest is worth a word if it is so many times as long
PASSAGES = frozenset((*TUNNELS, *GATES, *FLOWS))


@dataclass(frozen=True)
class Routes:
    """The two ways on from a fork. John's own takes at least one chest."""

    fork: Fork
    own: Run
    better: Run

    @cached_property
    def own_order(self) -> list[Cell]:
        return list(self.own.pickups)

    @cached_property
    def better_order(self) -> list[Cell]:
        return list(self.better.pickups)

    @property
    def taken(self) -> Cell:
        """The chest that John took next."""
        return self.own_order[0]

    @property
    def has_keys_left(self) -> bool:
        """Whether a distance may yet change, so that it cannot be given without saying when."""
        return not self.fork.state.chests.isdisjoint(self.own.level.keys.values())

    def distance(self, state: State, chest: Cell) -> Job[int | None]:
        return reach.fewest_steps(self.fork.analysis.solver, state, chest)


def into_order(routes: Routes) -> Job[list[Fact]]:
    """The most telling reason why the chest that John took next should have waited."""
    return (
        early_key(routes)
        or _gate_first(routes)
        or _shortcut(routes, until=None)
        or _wrong_way_round(routes)
        or (yield from _one_way(routes))
        or (yield from _passed_by(routes))
        or (yield from _on_the_way(routes))
        or (yield from _long_walk(routes))
    )


def into_path(routes: Routes) -> list[Fact]:
    """What the tiles had to do with a detour."""
    return _gate_first(routes) or _shortcut(routes, until=routes.taken)


def wrong_end(routes: Routes) -> Job[list[Fact]]:
    """That the run ended at the wrong chest, if this mistake committed it to that: the ending costs
    more here than once John has his next chest."""
    fork, own = routes.fork, routes.own
    last, better_last = own.state.cell, routes.better.state.cell
    if not own.complete or last == better_last:
        return []
    solver = fork.analysis.solver
    least = yield from solver.ending_bound(fork.state, last)
    may_be_loose = bool(own.level.keys) and least < own.steps  # true, but no use to a player
    if least <= fork.plan.steps or may_be_loose:
        return []
    pickup = fork.index + own.pickups[routes.taken]
    least_after = yield from solver.ending_bound(fork.analysis.run.states[pickup], last)
    if least - fork.plan.steps <= least_after - fork.analysis.plans[pickup].steps:
        return []
    return [reasons.WrongEnd(last, fork.index + least)]


def early_key(routes: Routes) -> list[Fact]:
    level, better = routes.own.level, routes.better
    gate = GATE_OF.get(level[routes.taken])
    if gate is None:
        return []
    for index in range(better.pickups[routes.taken]):
        # The same move goes farther, and so onto the gate, only if the gate was its brake.
        state, passed = better.states[index], better.passed[index]
        unbraked = rules.travel(
            level, state.cell, better.moves[index], state.chests - {routes.taken}
        )
        if len(unbraked) > len(passed):
            return [reasons.EarlyKey(routes.taken, gate=unbraked[-1])]
    return []


def _gate_first(routes: Routes) -> list[Fact]:
    """That John met a shut gate before his next chest, while the better route has its key by
    then."""
    own, better, level = routes.own, routes.better, routes.own.level
    if not level.keys:
        return []
    passed = set(own.cells)
    for index in range(1, own.pickups[routes.taken] + 1):
        for gate in (neighbour(own.states[index].cell, move) for move in MOVES):
            if gate in passed and rules.is_shut(level, level[gate], own.states[index].chests):
                key = level.keys[KEY_OF[level[gate]]]
                if better.pickups[key] <= better.pickups[routes.taken]:
                    return [reasons.GateFirst(gate, key, own.pickups[key] - index)]
    return []


def _shortcut(routes: Routes, until: Cell | None) -> list[Fact]:
    """That the better route enters a passage on its way to John's next chest, while he entered
    none of that name in the whole run, or up to a chest. All currents have one name."""
    run, better, level = routes.fork.analysis.run, routes.better, routes.own.level
    if until is None and not run.complete:
        return []
    used = {level[cell] for cell in (run.first(run.pickups[until]) if until else run).cells}
    if not used.isdisjoint(FLOWS):
        used.update(FLOWS)
    unused = PASSAGES - used
    for index, cells in enumerate(better.passed[: better.pickups[routes.taken]]):
        for cell in cells:
            if level[cell] in unused:
                leads_to = next(chest for chest, step in better.pickups.items() if step > index)
                return [reasons.Shortcut(cell, leads_to, until)]
    return []


def _wrong_way_round(routes: Routes) -> list[Fact]:
    count = routes.better_order.index(routes.taken) + 1
    own, better = routes.own_order[:count], routes.better_order[:count]
    if count >= FEWEST_FOR_A_ROUND and own == better[::-1]:
        return [reasons.WrongWayRound(count, own[0], own[-1])]
    return []


def _one_way(routes: Routes) -> Job[list[Fact]]:
    taken, better, chests = routes.taken, routes.better_order[0], routes.fork.state.chests
    if not routes.own.level.tiles or routes.has_keys_left or routes.own_order[1:2] != [better]:
        return []
    there = yield from routes.distance(State(taken, chests - {taken}), better)
    back = yield from routes.distance(State(better, chests - {better}), taken)
    if there is None or back is None or there <= back:
        return []
    return [reasons.OneWay(taken, better, there, back)]


def _passed_by(routes: Routes) -> Job[list[Fact]]:
    chest = routes.better_order[0]
    near, far = routes.better.pickups[chest], _walks(routes.own).get(chest, 0)
    is_direct = near == (yield from routes.distance(routes.fork.state, chest))
    if not is_direct or far < FAR_TO_NEAR * near:
        return []
    lay_on_his_way = (yield from _added_by(chest, routes.own, routes)) == 0
    before = routes.own_order[routes.own_order.index(chest) - 1]
    return [] if lay_on_his_way else [reasons.PassedBy(chest, near, far, before)]


def _on_the_way(routes: Routes) -> Job[list[Fact]]:
    if routes.has_keys_left:
        return []
    now = yield from _added_by(routes.taken, routes.own, routes)
    later = yield from _added_by(routes.taken, routes.better, routes)
    if now is None or later is None or now <= later:
        return []
    return [reasons.OnTheWay(routes.taken, routes.own_order[1], now, later)]


def _added_by(chest: Cell, route: Run, routes: Routes) -> Job[int | None]:
    """How many more steps a route needs to go by a chest, from the one before it to the one after.
    None if the route ends there, or the way on needs that chest."""
    order = list(route.pickups)
    following = order[order.index(chest) + 1 :]
    if not following:
        return None
    before = route.states[route.pickups[chest] - _walks(route)[chest]]
    straight = yield from routes.distance(before, following[0])
    there = yield from routes.distance(before, chest)
    onward = yield from routes.distance(route.states[route.pickups[chest]], following[0])
    if straight is None or there is None or onward is None or straight > there + onward:
        return None
    return there + onward - straight


def _long_walk(routes: Routes) -> Job[list[Fact]]:
    walks, longest_better = _walks(routes.own), max(_walks(routes.better).values())
    legs = list(pairwise(routes.own_order))
    if not legs:
        return []
    start, end = max(legs, key=lambda leg: walks[leg[1]])
    steps = yield from routes.distance(routes.own.states[routes.own.pickups[start]], end)
    if steps is None or steps <= longest_better:
        return []
    return [reasons.LongWalk(start, end, steps)]


def _walks(route: Run) -> dict[Cell, int]:
    """The steps that a route takes to each chest from the one before, or from its start."""
    steps = pairwise([0, *route.pickups.values()])
    return {chest: end - start for chest, (start, end) in zip(route.pickups, steps, strict=True)}
