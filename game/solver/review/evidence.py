"""What to draw on the board, so that an insight is seen as well as told."""

from bisect import bisect_left
from collections.abc import Iterable
from itertools import accumulate

from game.maze import Cell, Run, counted
from game.solver.review import reasons
from game.solver.review.reasons import Evidence, Fact, Stretch
from game.solver.review.routes import Routes
from game.solver.review.tile_insights import brakes

LEAD = 2  # cells on each side of a place that a route passes, which show its direction
ROUND_A_LOOP = 10  # steps at most, and no more than half of the route
WALK_BACK = "walk back"


def evidence_for(fact: Fact, routes: Routes) -> Evidence:
    """The evidence for an insight. It never has the whole of the better route."""
    evidence = _in_full(fact, routes)
    if evidence.better and evidence.better.run.steps == routes.better.steps:
        return evidence._replace(better=None)
    return evidence


def _in_full(fact: Fact, routes: Routes) -> Evidence:
    own, better = routes.own, routes.better
    match fact:
        case reasons.DeadEnd(chest, cells):
            step = own.pickups[chest]
            return Evidence(Stretch(_part(own, step, step + len(cells)), WALK_BACK), None, cells)
        case reasons.FarEnd(chest):
            return Evidence(Stretch(_leg_from(own, chest), WALK_BACK), None, (chest,))
        case reasons.Loop(chest):
            end = better.pickups[chest]
            arrival = _part(better, end - min(ROUND_A_LOOP, better.steps // 2), end)
            return Evidence(None, Stretch(arrival, "other way round"))
        case reasons.PassedBy(chest, near, _, turning):
            back = _part(own, own.pickups[turning], own.pickups[chest])
            return Evidence(Stretch(back, WALK_BACK), Stretch(better.first(near), _steps(near)))
        case reasons.OnTheWay(chest, _, later):
            passing = _around(better, better.pickups[chest], detour=later)
            return Evidence(None, Stretch(passing, "later"))
        case reasons.PassedAgain(chest, after):
            again = _step_through(own, chest, since=own.pickups[after])
            return Evidence(Stretch(_around(own, again), "here again"))
        case reasons.LongWalk(chest, far, near):
            long, short = _leg_to(own, chest), _leg_to(better, chest)
            return Evidence(Stretch(long, _steps(far)), Stretch(short, _steps(near)))
        case reasons.OneWay(taken, wanted, _, back):
            there = _part(own, own.pickups[taken], own.pickups.get(wanted, own.steps))
            return Evidence(
                Stretch(there, WALK_BACK), Stretch(_leg_to(better, taken), _steps(back))
            )
        case reasons.GateFirst(gate=gate) | reasons.LateKey(gate=gate):
            passing = _around(better, _step_through(better, gate))
            return Evidence(None, Stretch(passing, "with the key"), (gate,))
        case reasons.Brake(_, gate, stop):
            step = next(step for step, *brake in brakes(better) if brake == [stop, gate])
            return Evidence(None, Stretch(_part(better, step - LEAD, step), "stops here"), (gate,))
        case reasons.Tunnel(entrance):
            passing = _around(better, _step_through(better, entrance))
            ends = entrance, own.level.twins[entrance]
            return Evidence(None, Stretch(passing, "shortcut"), ends)
        case reasons.Ride(cells):
            index = better.passed.index(cells)
            return Evidence(None, Stretch(_part(better, index, index + 1), _steps(1)), cells)
    return Evidence()


def _steps(count: int) -> str:
    return counted(count, "step")


def _part(route: Run, start: int, end: int) -> Run:
    return route.first(end).since(max(start, 0))


def _around(route: Run, step: int, detour: int = 0) -> Run:
    """A few cells' worth of steps on each side of one, and any detour whose far end it is."""
    cells = LEAD + detour // 2
    before = _steps_to_cover(cells, reversed(route.passed[:step]))
    return _part(route, step - before, step + _steps_to_cover(cells, route.passed[step:]))


def _steps_to_cover(cells: int, passed: Iterable[tuple[Cell, ...]]) -> int:
    return 1 + bisect_left(list(accumulate(map(len, passed))), cells)


def _step_through(route: Run, cell: Cell, since: int = 0) -> int:
    """The first step that enters a cell, after so many."""
    steps = enumerate(route.passed[since:], since + 1)
    return next(step for step, cells in steps if cell in cells)


def _leg_to(route: Run, chest: Cell) -> Run:
    end = route.pickups[chest]
    return _part(route, max((at for at in route.pickups.values() if at < end), default=0), end)


def _leg_from(route: Run, chest: Cell) -> Run:
    start = route.pickups[chest]
    return _part(route, start, min((at for at in route.pickups.values() if at > start), default=0))
