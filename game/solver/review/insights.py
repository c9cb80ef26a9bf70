"""What sets John's order apart from the better one, in terms that a player can use next time.

Each function gives its insight if that holds, and otherwise None. A fact names at most one chest
besides the two that the routes take next.
"""

from collections.abc import Callable, Sequence

from game.maze import Cell, Run, State
from game.solver.jobs import Job
from game.solver.review import reasons, shapes, tile_insights
from game.solver.review.reasons import Fact
from game.solver.review.routes import Insight, Routes, on_taking, up_to

# What is striking.
FAR_ENDING = 1.5  # times the distance to John's own last chest
LONG_WALK_BACK = 2  # times the distance at which John passed the chest

SHORTEST_DEAD_END = 2  # steps
LEAST_ENDING_GAP = 3  # steps by which the far chest is farther than John's own last


def into_order(routes: Routes) -> Job[Fact | None]:
    """The most telling reason why the chest that John took next should have waited: the first
    insight that is striking, or else the first that holds."""
    if fact := (
        tile_insights.missed_brake(routes)
        or tile_insights.gate_first(routes)
        or tile_insights.late_key(routes)
        or tile_insights.missed_tunnel(routes)
    ):
        return fact
    first = None
    for find in tile_insights.one_way, _ride, *_into_layout(routes):
        if insight := (yield from find(routes)):
            if insight.is_striking:
                return insight.fact
            first = first or insight.fact
    return first


def _into_layout(routes: Routes) -> Sequence[Callable[[Routes], Job[Insight | None]]]:
    """The insights into walls and distances, likeliest first. The ending leads if John must go by
    the better route's last chest before its first. Of the two next chests, the nearer leads."""
    pickups, last = routes.committed.pickups, routes.better.state.cell
    is_lured = routes.own.pickups[routes.taken] < routes.better.pickups[routes.wanted]
    nearby = (_on_the_way, _passed_by) if is_lured else (_passed_by, _on_the_way)
    if pickups.get(last, 0) < pickups.get(routes.wanted, 0):
        return _dead_end, _loop, _far_end, *nearby, _passed_again
    return *nearby, _loop, _passed_again, _dead_end, _far_end


def _ride(routes: Routes) -> Job[Insight | None]:
    yield
    fact = tile_insights.missed_ride(routes)
    return Insight(fact) if fact else None


def _other_endings(routes: Routes) -> set[Cell]:
    """Where John's run and the committed route end, if both finish and neither ends as the better
    route does. Otherwise the ending is not what this mistake decided."""
    endings = {routes.own.state.cell, routes.committed.state.cell}
    return endings if routes.own.complete and routes.better.state.cell not in endings else set()


def _dead_end(routes: Routes) -> Job[Insight | None]:
    if not (endings := _other_endings(routes)):
        return None
    last = routes.better.state.cell
    depths = yield from shapes.dead_end_depths(routes.own.level, routes.fork.state)
    is_longest = depths[last] == max(depths.values()) >= SHORTEST_DEAD_END
    is_longer = all(depths[chest] < depths[last] for chest in endings)
    return Insight(reasons.DeadEnd(last)) if is_longest and is_longer else None


def _far_end(routes: Routes) -> Job[Insight | None]:
    if not (endings := _other_endings(routes)):
        return None
    here, last, own_last = routes.fork.state, routes.better.state.cell, routes.own.state.cell
    steps: dict[Cell, int] = {}
    for chest in {last, routes.wanted, *endings}:
        if (fewest := (yield from routes.distance(here, chest))) is None:
            return None
        steps[chest] = fewest
    far, near = steps[last], max(steps[chest] for chest in endings)
    if far <= steps[routes.wanted] or far < near + LEAST_ENDING_GAP:
        return None
    return Insight(reasons.FarEnd(last, far, steps[own_last]), far >= FAR_ENDING * near)


def _loop(routes: Routes) -> Job[Insight | None]:
    """That the better route comes to John's next chest round the other side of a wall, and doubles
    back less."""
    yield
    own, better = up_to(routes.own, routes.taken), up_to(routes.better, routes.taken)
    level = own.level
    if not level.twins.keys().isdisjoint((*own.cells, *better.cells)):
        return None
    if _retraced(routes.better) >= min(_retraced(routes.own), _retraced(routes.committed)):
        return None
    is_loop = shapes.end_round_a_wall(level, own.cells, better.cells)
    return Insight(reasons.Loop(routes.taken)) if is_loop else None


def _retraced(route: Run) -> int:
    return len(route.cells) - len(set(route.cells))


def _passed_by(routes: Routes) -> Job[Insight | None]:
    """That the better route's next chest was near, and John came back for it from far away."""
    chest, own = routes.wanted, routes.own
    near = routes.better.pickups[chest]
    if chest not in own.pickups or chest not in routes.committed.pickups:
        return None
    if near != (yield from routes.distance(routes.fork.state, chest)):
        return None
    far = yield from _farthest(own, chest, routes)
    least = min(far, (yield from _farthest(routes.committed, chest, routes)))
    if least <= near or (yield from _is_on_the_way_anyway(chest, routes)):
        return None
    return Insight(reasons.PassedBy(chest, near, far), least >= LONG_WALK_BACK * near)


def _is_on_the_way_anyway(chest: Cell, routes: Routes) -> Job[bool]:
    """Whether John need make no walk back for what the better route takes before his next chest."""
    is_alone = len(up_to(routes.better, routes.taken).pickups) == len({chest, routes.taken})
    return is_alone and (yield from _added_by(chest, routes.committed, routes)) == 0


def _farthest(route: Run, chest: Cell, routes: Routes) -> Job[int]:
    """How far from a chest a route is, at the farthest of those that it takes first."""
    farthest = 0
    for before in list(up_to(route, chest).pickups)[:-1]:
        start, goal = on_taking(route, before), chest
        if not route.level.tiles:  # the way back is as long, and one search from the chest serves
            start, goal = start._replace(cell=chest), before
        farthest = max(farthest, (yield from routes.distance(start, goal)) or 0)
        yield
    return farthest


def _on_the_way(routes: Routes) -> Job[Insight | None]:
    """That John's next chest is more of a detour now than it is for the better route: on his way
    to the chest after it, or, less strikingly, on the way to the better route's next."""
    taken, here = routes.taken, routes.fork.state
    if (later := (yield from _added_by(taken, routes.better, routes))) is None:
        return None
    now = yield from _added_by(taken, routes.own, routes)
    at_best = yield from _added_by(taken, routes.committed, routes)
    if now and at_best and (saved := min(now, at_best) - later) > 0:
        fact = reasons.OnTheWay(taken, routes.own_order[1], now, later)
        return Insight(fact, routes.is_explained_by(saved))
    now = yield from _detour(here, taken, routes.wanted, routes)
    if now is None or now <= later:
        return None
    return Insight(reasons.OnTheWay(taken, routes.wanted, now, later), is_striking=False)


def _passed_again(routes: Routes) -> Job[Insight | None]:
    """That John crossed the place of his next chest again, once he had the better route's."""
    yield
    taken, wanted = routes.taken, routes.wanted
    for route in routes.own, routes.committed:
        if wanted not in route.pickups or taken not in route.since(route.pickups[wanted]).cells:
            return None
    return Insight(reasons.PassedAgain(taken, wanted))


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
