"""What to draw on the board, so that an insight is seen as well as told."""

from bisect import bisect_left
from collections.abc import Iterable
from itertools import accumulate

from game.maze import Cell, Run, counted
from game.solver.jobs import Job
from game.solver.review import reasons
from game.solver.review.exchanges import exchange_for, line_of, walked_twice
from game.solver.review.reasons import Evidence, Fact, Stretch
from game.solver.review.routes import Routes
from game.solver.review.tile_insights import brakes

LEAD = 2  # cells on each side of a place that a route passes, which show its direction
FEWEST_WALKED_TWICE = 3  # cells; fewer do not look like doubling back


def evidence_of_order(fact: Fact | None, routes: Routes) -> Job[Evidence]:
    """The exchange of legs that shows why an order is longer, with what its insight speaks of.
    A brake is one stop, which its own arrow shows better."""
    evidence, must_pass, last = evidence_for(fact, routes), None, None
    match fact:
        case reasons.Brake():
            return evidence
        case reasons.DeadEnd(chest) | reasons.FarEnd(chest):
            last = chest
        case reasons.GateFirst() | reasons.LateKey() | reasons.Tunnel() | reasons.Ride():
            must_pass = evidence.subject[0]
    exchange = yield from exchange_for(routes, must_pass, last)
    if exchange is None:
        return evidence
    own, better = line_of(exchange.own, exchange.shorter), line_of(exchange.shorter, exchange.own)
    return Evidence(own, better, evidence.subject, exchange)


def evidence_for(fact: Fact | None, routes: Routes) -> Evidence:
    """What an insight speaks of, and where the better route uses a tile, unless that is the whole
    of the route."""
    better = routes.better
    subject: tuple[Cell, ...]
    match fact:
        case reasons.DeadEnd(_, cells):
            return Evidence(subject=cells)
        case reasons.FarEnd(chest):
            return Evidence(subject=(chest,))
        case reasons.Loop():
            twice = walked_twice(routes)
            return Evidence(subject=twice if len(twice) >= FEWEST_WALKED_TWICE else ())
        case reasons.GateFirst(gate=gate) | reasons.LateKey(gate=gate):
            use = Stretch(_around(better, _step_through(better, gate)), "with the key")
            subject = (gate,)
        case reasons.Brake(_, gate, stop):
            step = next(step for step, *brake in brakes(better) if brake == [stop, gate])
            use, subject = Stretch(better.first(step), "stops here", is_stop=True), (gate,)
        case reasons.Tunnel(entrance):
            use = Stretch(_around(better, _step_through(better, entrance)), "shortcut")
            subject = entrance, better.level.twins[entrance]
        case reasons.Ride(cells):
            index = better.passed.index(cells)
            use, subject = Stretch(_part(better, index, index + 1), _steps(1)), cells
        case _:
            return Evidence()
    return Evidence((), (use,) if use.run.steps < better.steps else (), subject)


def _steps(count: int) -> str:
    return counted(count, "step")


def _part(route: Run, start: int, end: int) -> Run:
    return route.first(end).since(max(start, 0))


def _around(route: Run, step: int) -> Run:
    """A few cells' worth of steps on each side of one."""
    before = _steps_to_cover(LEAD, reversed(route.passed[:step]))
    return _part(route, step - before, step + _steps_to_cover(LEAD, route.passed[step:]))


def _steps_to_cover(cells: int, passed: Iterable[tuple[Cell, ...]]) -> int:
    return 1 + bisect_left(list(accumulate(map(len, passed))), cells)


def _step_through(route: Run, cell: Cell) -> int:
    """The first step that enters a cell."""
    return next(step for step, cells in enumerate(route.passed, 1) if cell in cells)
