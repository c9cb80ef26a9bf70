"""What sets John's order apart from the better one, in terms that a player can use next time.

Each function gives its insight if that holds, and otherwise None. A fact names at most one chest
besides the two that the routes take next.
"""

from collections.abc import Callable, Sequence
from functools import partial

from game.maze import Cell, Run, State
from game.solver.jobs import Job
from game.solver.review import reasons, shapes, tile_insights
from game.solver.review.exchanges import unshared_legs
from game.solver.review.reasons import Fact
from game.solver.review.routes import Insight, Routes, on_taking, up_to

SHORTEST_DEAD_END = 3  # steps; a shorter one is a nook, which nobody would plan to end in
LEAST_ENDING_GAP = 3  # steps by which the far chest is farther than John's own last
LONG_WALK_BACK, VERY_LONG_WALK_BACK = 1.5, 3  # times the distance at which John passed the chest
# A chest this many times as far as John's choice was hardly passed, unless the walk back is too.
OUT_OF_THE_WAY = 2
WITHIN_REACH = 3  # steps; a chest so near is passed, wherever John is going
LATER_SHARE = 0.5  # of a chest's detour now, that may be left of it later
LARGEST_GROUP = 4  # chests that one walk back may fetch
LEAST_SHARE = 0.5  # of a mistake's cost, that an insight must account for


def into_order(routes: Routes) -> Job[Fact | None]:
    """Why the chest that John took next should have waited: the use of a gate or a tunnel, or else
    the insight that accounts for most of the cost, or else any that accounts for some of it."""
    if fact := (
        tile_insights.missed_brake(routes)
        or tile_insights.gate_first(routes)
        or tile_insights.late_key(routes, must_gain=True)
        or tile_insights.missed_tunnel(routes)
    ):
        return fact
    best = None
    if (
        _is_no_nearer(routes)
        and _only_swaps_ends(routes)
        and (ending := (yield from _ending(routes)))
    ):
        return ending.fact
    for find in tile_insights.one_way, tile_insights.missed_ride, *_into_layout(routes):
        insight = yield from find(routes)
        if insight and insight.steps > (best.steps if best else 0):
            best = insight
            if best.steps >= routes.cost:
                break
    if best and best.steps >= LEAST_SHARE * routes.cost:
        return best.fact
    if fact := tile_insights.late_key(routes, must_gain=False):
        return fact
    if (passed := (yield from _passed_by(routes))) and passed.steps > 0:
        return passed.fact
    if not _is_no_nearer(routes) and (
        passed := (yield from _passed_by(routes, VERY_LONG_WALK_BACK))
    ):
        return passed.fact
    if (later := (yield from _on_the_way(routes))) and later.steps > 0:
        return later.fact
    ending = (yield from _ending(routes)) if routes.other_endings else None
    return ending.fact if ending else None


def _only_swaps_ends(routes: Routes) -> bool:
    """Whether the better route ends elsewhere, and has no more new legs than that takes. With
    tiles, it may be they that make the difference."""
    if routes.own.level.tiles:
        return False
    return bool(routes.other_endings) and len(unshared_legs(routes.better, routes.committed)) <= 2


def _ending(routes: Routes) -> Job[Insight | None]:
    """That the better route's last chest is deeper or farther than John's, however little."""
    dead_end = yield from _dead_end(routes)
    if dead_end and dead_end.steps > 0:
        return dead_end
    return (yield from _far_end(routes, least_gap=1))


def _into_layout(routes: Routes) -> Sequence[Callable[[Routes], Job[Insight | None]]]:
    """The insights into walls and distances, plainest first. Of the two next chests, the nearer
    leads. The ending counts only if John makes for the better route's last chest before its first,
    since otherwise it has no visible bearing on this choice."""
    pickups, last = routes.committed.pickups, routes.better.state.cell
    is_lured = routes.own.pickups[routes.taken] < routes.better.pickups[routes.wanted]
    nearby = (_on_the_way, _passed_by) if is_lured else (_passed_by, _on_the_way)
    if routes.other_endings and pickups.get(last, 0) < pickups.get(routes.wanted, 0):
        left_far_behind = partial(_passed_by, times=VERY_LONG_WALK_BACK)
        return _dead_end, _loop, left_far_behind, _far_end, *nearby, _passed_again
    return *nearby, _passed_again, _loop


def _dead_end(routes: Routes) -> Job[Insight | None]:
    last = routes.better.state.cell
    depths, way_out = yield from shapes.dead_ends(routes.own.level, routes.fork.state, last)
    if not depths[last] == max(depths.values()) >= SHORTEST_DEAD_END:
        return None
    saved = depths[last] - max(depths[chest] for chest in routes.other_endings)
    return Insight(reasons.DeadEnd(last, way_out), saved)


def _far_end(routes: Routes, least_gap: int = LEAST_ENDING_GAP) -> Job[Insight | None]:
    endings = routes.other_endings
    here, last, own_last = routes.fork.state, routes.better.state.cell, routes.own.state.cell
    steps: dict[Cell, int] = {}
    for chest in {last, routes.wanted, *endings}:
        if (fewest := (yield from routes.distance(here, chest))) is None:
            return None
        steps[chest] = fewest
    far, near = steps[last], max(steps[chest] for chest in endings)
    if far <= steps[routes.wanted] or far < near + least_gap:
        return None
    return Insight(reasons.FarEnd(last, far, steps[own_last]), far - near)


def _loop(routes: Routes) -> Job[Insight | None]:
    """That the better route comes to John's next chest round the other side of a wall, and doubles
    back less."""
    yield
    own, better = up_to(routes.own, routes.taken), up_to(routes.better, routes.taken)
    level = own.level
    if not level.twins.keys().isdisjoint((*own.cells, *better.cells)):
        return None
    saved = min(_retraced(routes.own), _retraced(routes.committed)) - _retraced(routes.better)
    if saved <= 0:
        return None
    is_loop = shapes.end_round_a_wall(level, own.cells, better.cells)
    return Insight(reasons.Loop(routes.taken), saved) if is_loop else None


def _retraced(route: Run) -> int:
    return len(route.cells) - len(set(route.cells))


def _passed_by(routes: Routes, times: float = LONG_WALK_BACK) -> Job[Insight | None]:
    """That the better route's next chest was near, and John fetched it from `times` as far."""
    chest, own = routes.wanted, routes.own
    near = routes.better.pickups[chest]
    if chest not in own.pickups or chest not in routes.committed.pickups:
        return None
    if near != (yield from routes.distance(routes.fork.state, chest)):
        return None
    if near >= OUT_OF_THE_WAY * own.pickups[routes.taken] or _is_no_nearer(routes):
        times = max(times, OUT_OF_THE_WAY)
    far = yield from _farthest(own, chest, routes)
    far_at_best = yield from _farthest(routes.committed, chest, routes)
    if min(far, far_at_best) < times * near:
        return None
    saved = yield from _saved_by_fetching_first(chest, routes)
    return Insight(reasons.PassedBy(chest, near, far), saved)


def _is_no_nearer(routes: Routes) -> bool:
    """Whether the better route's next chest was out of reach, and about as far as John's."""
    near = routes.better.pickups[routes.wanted]
    return near > WITHIN_REACH and near * OUT_OF_THE_WAY > routes.own.pickups[routes.taken]


def _saved_by_fetching_first(chest: Cell, routes: Routes) -> Job[int]:
    """The most that the committed route saves if a few chests in a row, from or up to this one,
    are moved to its front (an Or-opt move)."""
    route, here, taken = routes.committed, routes.fork.state, routes.taken
    order, steps = list(route.pickups), list(route.pickups.values())
    index, most = order.index(chest), 0
    for other in range(max(index - LARGEST_GROUP + 1, 1), min(index + LARGEST_GROUP, len(order))):
        first, last = sorted((index, other))
        now = steps[first] - steps[first - 1]
        if last + 1 < len(order):
            direct = yield from routes.distance(route.states[steps[first - 1]], order[last + 1])
            if direct is None:
                continue
            now += steps[last + 1] - steps[last] - direct
        group = frozenset(order[first : last + 1])
        onward = yield from routes.distance(State(order[other], here.chests - group), taken)
        if onward is not None:
            most = max(most, now - (routes.better.pickups[chest] + onward - steps[0]))
    return most


def _farthest(route: Run, chest: Cell, routes: Routes) -> Job[int]:
    """How far from a chest a route gets, at the chests that it takes first."""
    farthest = 0
    for before in list(up_to(route, chest).pickups)[:-1]:
        start, goal = on_taking(route, before), chest
        if not route.level.tiles:  # the way back is as long, and one search from the chest serves
            start, goal = start._replace(cell=chest), before
        steps = (yield from routes.distance(start, goal)) or 0
        farthest = max(farthest, steps)
        yield
    return farthest


def _on_the_way(routes: Routes) -> Job[Insight | None]:
    """That John's next chest was more of a detour for him than it is for the better route."""
    taken = routes.taken
    if (later := (yield from _added_by(taken, routes.better, routes))) is None:
        return None
    now = yield from _added_by(taken, routes.own, routes)
    at_best = yield from _added_by(taken, routes.committed, routes)
    if not now or not at_best or later > LATER_SHARE * now:
        return None
    return Insight(reasons.OnTheWay(taken, now, later), min(now, at_best) - later)


def _passed_again(routes: Routes) -> Job[Insight | None]:
    """That John crossed the place of his next chest again, once he had the better route's. It
    accounts for his detour to the first chest that he does not cross again."""
    taken, wanted, committed = routes.taken, routes.wanted, routes.committed
    for route in routes.own, committed:
        if wanted not in route.pickups or taken not in route.since(route.pickups[wanted]).cells:
            return None
    crossed = set(committed.since(committed.pickups[wanted]).cells) - {wanted}
    goal = next(chest for chest in committed.pickups if chest not in crossed)
    direct = yield from routes.distance(routes.fork.state, goal)
    if direct is None:
        return None
    return Insight(reasons.PassedAgain(taken, wanted), committed.pickups[goal] - direct)


def _added_by(chest: Cell, route: Run, routes: Routes) -> Job[int | None]:
    """How many more steps a route needs to go by a chest, from the one before it to the one after.
    None if the route ends there, or the way on needs that chest."""
    order = list(route.pickups)
    index = order.index(chest)
    if index + 1 == len(order):
        return None
    before = on_taking(route, order[index - 1]) if index else route.states[0]
    return (yield from _detour(before, chest, order[index + 1], routes))


def _detour(start: State, chest: Cell, goal: Cell, routes: Routes) -> Job[int | None]:
    straight = yield from routes.distance(start, goal)
    there = yield from routes.distance(start, chest)
    onward = yield from routes.distance(State(chest, start.chests - {chest}), goal)
    if straight is None or there is None or onward is None or straight > there + onward:
        return None
    return there + onward - straight
