"""What gates, rides and tunnels had to do with a mistake.

Each function gives its fact if that holds, and otherwise None.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from game.maze import MOVES, Cell, Run, neighbour, rules
from game.maze.tiles import FLOWS, GATES, ICE, KEY_OF, TUNNELS
from game.solver.jobs import Job
from game.solver.review import reasons
from game.solver.review.reasons import Fact
from game.solver.review.routes import Insight, Routes, on_taking, up_to

RIDDEN = frozenset((ICE, *FLOWS))
SHORTEST_RIDE = 3  # cells; a shorter one looks no farther than it is


def into_path(routes: Routes) -> Fact | None:
    """What the tiles had to do with a detour on the way to the next chest."""
    taken = routes.taken
    if (gate := gate_first(routes)) or routes.wanted != taken:
        return gate
    own, better = up_to(routes.own, taken), up_to(routes.better, taken)
    return _tunnel(own, own, better, taken) or _ride(own, own, better, taken)


def missed_brake(routes: Routes, only_key: Cell | None = None) -> Fact | None:
    """That the better route stops against a shut gate, which John opened without that stop."""
    level, (committed, better) = routes.own.level, routes.apart
    if not level.keys:
        return None
    made = {(stop, gate) for route in (routes.own, committed) for _, stop, gate in brakes(route)}
    opened = {only_key} if only_key else committed.pickups.keys() & routes.own.pickups.keys()
    for _, stop, gate in brakes(better):
        key = level.keys[KEY_OF[level[gate]]]
        if key in opened and (stop, gate) not in made and not _is_late(key, routes):
            return reasons.Brake(key, gate, stop)
    return None


def _is_late(key: Cell, routes: Routes) -> bool:
    """Whether John takes a key after more chests than the better route does."""
    return routes.own_order.index(key) > list(routes.better.pickups).index(key)


def brakes(route: Run) -> Iterator[tuple[int, Cell, Cell]]:
    """Each ride that a shut gate ends: its step, where it stops, and the gate."""
    level = route.level
    steps = zip(route.states, route.moves, route.passed, strict=False)
    for step, (state, move, passed) in enumerate(steps, 1):
        if level[passed[-1]] in RIDDEN:
            unbraked = rules.travel(level, state.cell, move, chests=())
            if len(unbraked) > len(passed):
                yield step, passed[-1], unbraked[len(passed)]


def gate_first(routes: Routes) -> Fact | None:
    """That John met a shut gate before his next chest, while the better route has its key by
    then."""
    own, better, level = routes.own, routes.better, routes.own.level
    if not level.keys:
        return None
    passed = set(own.cells) & set(better.cells)
    for index in range(1, own.pickups[routes.taken] + 1):
        for gate in (neighbour(own.states[index].cell, move) for move in MOVES):
            if gate in passed and rules.is_shut(level, level[gate], own.states[index].chests):
                key = level.keys[KEY_OF[level[gate]]]
                if better.pickups[key] <= better.pickups[routes.taken]:
                    wanted = None if routes.wanted in (key, routes.taken) else routes.wanted
                    return reasons.GateFirst(gate, key, wanted)
    return None


def late_key(routes: Routes, must_gain: bool) -> Fact | None:
    """That the better route takes a key before John's next chest, and goes through its gate more
    often than John can; or, unless it `must_gain` so, before that chest too."""
    level, (committed, better) = routes.own.level, routes.apart
    early = up_to(routes.better, routes.taken)
    for gate in (cell for cell in better.cells if level[cell] in GATES):
        key = level.keys[KEY_OF[level[gate]]]
        if key in early.pickups and key != routes.taken:
            is_used_more = better.cells.count(gate) > committed.cells.count(gate)
            if is_used_more or (not must_gain and gate in early.cells):
                return reasons.LateKey(key, gate, routes.taken)
    return None


def missed_tunnel(routes: Routes) -> Fact | None:
    """That the better route goes through a tunnel more often than the rest of John's run."""
    return _tunnel(routes.own, routes.committed, routes.better, until=None)


def missed_ride(routes: Routes) -> Job[Insight | None]:
    """That the better route makes a ride which the rest of John's run does not."""
    yield
    committed, better = routes.apart
    fact = _ride(routes.own, committed, better, until=None)
    if fact is None:
        return None
    return Insight(fact, min(_on_foot(committed) - _on_foot(better), len(fact.cells)))


def _tunnel(own: Run, committed: Run, better: Run, until: Cell | None) -> Fact | None:
    level = own.level
    if not level.twins:
        return None
    hops, own_hops = _hops(better), _hops(own)
    if hops.total() <= _hops(committed).total():
        return None
    for tunnel in hops - (own_hops | _hops(committed)):
        if until and own_hops[tunnel]:
            continue  # he found this tunnel, so it is not what he missed
        entrance = next(cell for cell in better.cells[1:] if level[cell] == tunnel)
        return reasons.Tunnel(entrance, hops[tunnel], own_hops[tunnel], until)
    return None


def _hops(route: Run) -> Counter[str]:
    """How often a route goes through each tunnel."""
    ends = (route.level[cells[-1]] for cells in route.passed)
    return Counter(tile for tile in ends if tile in TUNNELS)


def _ride(own: Run, committed: Run, better: Run, until: Cell | None) -> reasons.Ride | None:
    """The longest ride of the better route of which John makes no part, if that route leaves him
    less to do on foot."""
    level = own.level
    if RIDDEN.isdisjoint(level.tiles) or _on_foot(better) >= _on_foot(committed):
        return None
    made = {*pairwise(own.cells), *pairwise(committed.cells)}
    rides = [
        cells
        for cells in better.passed
        if level[cells[0]] in RIDDEN
        and level[cells[-1]] not in TUNNELS
        and made.isdisjoint(pairwise(cells))
    ]
    longest = max(rides, key=len, default=())
    return reasons.Ride(longest, until) if len(longest) >= SHORTEST_RIDE else None


def _on_foot(route: Run) -> int:
    return sum(len(cells) == 1 for cells in route.passed)


def one_way(routes: Routes) -> Job[Insight | None]:
    """That rides make it farther from John's next chest to the better route's than the other
    way, which is how the better route goes."""
    taken, wanted, level = routes.taken, routes.wanted, routes.own.level
    if RIDDEN.isdisjoint(level.tiles) or not {taken, wanted}.isdisjoint(level.keys.values()):
        return None
    if list(routes.better.pickups)[1] != taken:
        return None
    at_wanted = on_taking(routes.better, wanted)
    there = yield from routes.distance(on_taking(routes.own, taken), wanted)
    back = yield from routes.distance(at_wanted, taken)
    if there is None or back is None or there <= back:
        return None
    if back != (yield from routes.fork.analysis.solver.distance(at_wanted, taken)):
        return None  # a key makes the difference
    return Insight(reasons.OneWay(taken, wanted, there, back), there - back)
