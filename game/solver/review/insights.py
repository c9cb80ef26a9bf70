"""What John's extra steps went on, in terms that a player can use next time.

Each function gives its insight if that holds, and otherwise None. A fact names at most one chest
besides the two that the ways take next.
"""

from itertools import pairwise, takewhile

from game.maze import Cell, Run
from game.solver.jobs import Job
from game.solver.review import reach, reasons, tile_insights
from game.solver.review.dead_ends import dead_ends
from game.solver.review.reasons import Insight
from game.solver.review.ways import Exchange, Way, unshared_legs
from game.solver.solver import Solver

LEAST_SHARE = 0.45  # of John's extra steps, that an insight into the layout must account for
SHORTEST_DEAD_END = 3  # steps; a shorter one is a nook, which nobody would plan to end in
WITHIN_REACH = 4  # steps; a chest so near is passed, wherever John is going
LONG_WALK_BACK = 1.5  # times the distance at which John left a chest
LARGEST_GROUP = 3  # chests that one walk back may fetch
LEGS_OF_A_MOVE = 3  # that change when one chest is moved in an order
SHORTEST_LOOP, LOOP_SHARE = 4, 0.25  # in steps, and of the shorter way


def into_order(solver: Solver, ways: Exchange, rest: Run, cost: int) -> Job[Insight]:
    """Why the chest that John took next should have waited. `rest` is his whole run from the fork.

    A tile that he missed comes first. Then comes what accounts for the most of his extra steps,
    and of equals the plainest. If nothing accounts for enough, whole legs are compared.
    """
    if insight := (yield from tile_insights.into_order(solver, ways, rest)):
        return insight
    passed, later = (yield from _passed_by(solver, ways)), (yield from _later(solver, ways))
    dead_end, walk_back = (yield from _dead_end(ways)), (yield from _walk_back(solver, ways))
    loop = yield from _loop(ways)
    if _is_lured(ways) or len(ways.shorter.legs(0, 0)) > WITHIN_REACH:
        found = dead_end, later, walk_back, passed, loop
    else:
        found = dead_end, passed, later, walk_back, loop

    def steps(insight: Insight) -> int:
        own = ways.own.count_in(insight.own)
        return own if own > ways.shorter.count_in(insight.shorter) else 0

    def is_enough(insight: Insight) -> bool:
        # An insight into one of the two next chests need not account for later mistakes.
        lost_later = max(ways.saved - cost, 0) if insight in (passed, later) else 0
        return steps(insight) >= LEAST_SHARE * (ways.own.extra_steps - lost_later)

    best = max(filter(is_enough, filter(None, found)), key=steps, default=None)
    return best or (yield from _by_legs(solver, ways))


def _is_lured(ways: Exchange) -> bool:
    """Whether John reached his next chest sooner than the shorter way does its own."""
    return len(ways.own.legs(0, 0)) < len(ways.shorter.legs(0, 0))


def _dead_end(ways: Exchange) -> Job[Insight | None]:
    """That the shorter way ends in the deepest dead end, which John had to walk out of."""
    own, shorter = ways
    last, own_last = shorter.order[-1], own.order[-1]
    if not ways.finish_apart or not (back := _walk_on_from(last, own)):
        return None
    depths, way_out = yield from dead_ends(own.run.level, own.run.states[0], last)
    if not depths[last] == max(depths.values()) >= max(SHORTEST_DEAD_END, depths[own_last] + 1):
        return None
    return Insight(reasons.DeadEnd(last, way_out), back, _walk_on_from(own_last, shorter))


def _walk_back(solver: Solver, ways: Exchange) -> Job[Insight | None]:
    """That John walked back from the shorter way's last chest. If that way begins where he ended,
    and hardly turns back there, it sweeps a row in whose middle he began."""
    own, shorter = ways
    last, own_last = shorter.order[-1], own.order[-1]
    if not ways.finish_apart or not (back := _walk_on_from(last, own)):
        return None
    if not (yield from _heads_back(solver, own.run, back)):
        return None
    other_back = _walk_on_from(own_last, shorter)
    sweeps_on = 2 * len(other_back) < len(shorter.legs(0, 0))
    if own_last == ways.wanted and last != ways.taken and sweeps_on:
        return Insight(reasons.MidRow(ways.taken, last, len(back)), back, other_back)
    return Insight(reasons.FarEnd(last, len(back)), back, other_back)


def _walk_on_from(chest: Cell, way: Way) -> range:
    """The longest stretch of extra steps that begins in the leg after a chest."""
    index = way.order.index(chest) + 1
    stretches = way.extra_in(way.legs(index, len(way.order)))
    return next((each for each in stretches if each.start in way.legs(index, index)), range(0))


def _heads_back(solver: Solver, run: Run, steps: range) -> Job[bool]:
    """Whether some steps end where a run has already been, or nearer to its start."""
    before, after = run.states[steps.start].cell, run.states[steps.stop].cell
    if after in run.first(steps.start).cells:
        return True
    far = yield from solver.distance(run.states[0], before)
    near = yield from solver.distance(run.states[0], after)
    return far is not None and near is not None and near < far


def _passed_by(solver: Solver, ways: Exchange) -> Job[Insight | None]:
    """That John left the shorter way's next chest, and came back for it from much farther. The
    trip is his walk back to it, or to the chests left with it, and as much of his next leg as
    covers the same ground again."""
    own, chest = ways.own, ways.wanted
    near, index = ways.shorter.run.pickups[chest], own.order.index(chest)
    if near != (yield from reach.fewest_steps(solver, own.run.states[0], chest)):
        return None
    left_together = ways.shorter.order[:LARGEST_GROUP]
    group = takewhile(lambda leg: own.order[leg] in left_together, range(index, 0, -1))
    first = max(group, key=lambda leg: own.count_in(own.legs(leg, leg)))
    back = own.legs(first, index)
    far = yield from reach.fewest_steps(solver, own.run.states[back.start], chest)
    if far is None or far < LONG_WALK_BACK * near or not own.count_in(back):
        return None
    ground = {own.links[step] for step in back}
    again = (step for step in own.legs(index + 1, index + 1) if own.links[step] in ground)
    return Insight(reasons.PassedBy(chest, near), [*back, *again], ways.shorter.legs(0, 1))


def _later(solver: Solver, ways: Exchange) -> Job[Insight | None]:
    """That John made a detour for his next chest, and the shorter way needs less of one."""
    own, shorter = ways
    now, later = yield from _detours(solver, ways)
    index = shorter.order.index(ways.taken)
    trip, later_trip = own.legs(0, 1), shorter.legs(index, index + 1)
    is_mostly_detour = 2 * now > own.count_in(trip) > shorter.count_in(later_trip)
    if not is_mostly_detour or now - later < ways.saved / 2:
        return None
    return Insight(
        reasons.OnTheWay(ways.taken, is_passed=not later), trip, later_trip if later else ()
    )


def _detours(solver: Solver, ways: Exchange) -> Job[tuple[int, int]]:
    """The steps that John's next chest adds to each way. Both are 0 if either is not known, or if
    the shorter way ends there by a longer leg than John's, and so comes no closer to it."""
    added = []
    for way in ways:
        index = way.order.index(ways.taken)
        trip, direct = way.legs(index, index + 1), None
        if index + 1 < len(way.order):
            start, goal = way.run.states[trip.start], way.order[index + 1]
            direct = yield from reach.fewest_steps(solver, start, goal)
        elif len(trip) < len(ways.own.legs(0, 0)):
            direct = 0
        if direct is None:
            return 0, 0
        added.append(len(trip) - direct)
    return added[0], added[1]


def _loop(ways: Exchange) -> Job[Insight | None]:
    """That the ways go round a loop in opposite directions, and John's covers more ground twice.

    Both start at one cell. So if each first crosses some ground from a different end, it lies on a
    loop.
    """
    own = _first_crossings(ways.own.run)
    yield
    shorter = _first_crossings(ways.shorter.run)
    yield
    opposed = sum(crossing[::-1] in own for crossing in shorter)
    if opposed < max(SHORTEST_LOOP, LOOP_SHARE * ways.shorter.run.steps):
        return None
    return Insight(reasons.Loop(), ways.own.doubled(), ways.shorter.doubled())


def _first_crossings(run: Run) -> set[tuple[Cell, Cell]]:
    """Each pair of cells that a run goes between, in the direction that it first does."""
    crossings = reversed(list(pairwise(run.cells)))
    return set({frozenset(crossing): crossing for crossing in crossings}.values())


def _by_legs(solver: Solver, ways: Exchange) -> Job[Insight]:
    """The legs in which the ways differ. They may be one row of chests walked from opposite ends,
    or come down to the detour for one chest."""
    own, shorter = ways.own.run, ways.shorter.run
    legs = tuple(map(len, unshared_legs(own, shorter)))
    other_legs = tuple(map(len, unshared_legs(shorter, own)))
    if ways.shorter.order == ways.own.order[::-1] and len(legs) == len(other_legs) == 1:
        fact = reasons.NearerEnd(ways.taken, legs[0], ways.wanted, other_legs[0])
        return Insight(fact, is_by_legs=True)
    now, later = yield from _detours(solver, ways)
    if now - later == ways.saved and len(legs) <= LEGS_OF_A_MOVE:
        return Insight(reasons.Detours(ways.taken, now, later), is_by_legs=True)
    lure = ways.taken if _is_lured(ways) else None
    return Insight(reasons.Walks(legs, other_legs, lure), is_by_legs=True)
