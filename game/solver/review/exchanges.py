"""Why one order is shorter than another, as an exchange of a few legs whose steps add up.

Two routes share a leg if both go between its ends in as many steps, in either direction. The legs
that they do not share account for the whole difference in their lengths.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations, pairwise, product

from game.maze import Cell, Run, State
from game.solver.jobs import Job, continued
from game.solver.review.reasons import Exchange, Stretch
from game.solver.review.routes import Routes
from game.solver.solver import Solver

FEW_LEGS, MOST_LEGS = 3, 6  # of each route: as many as are read at a glance, and as are ever bold
MOST_CHESTS_TRACED = 30  # a line through more cannot be followed
MOST_CHESTS_REPAIRED = 60
MOST_CHESTS_REARRANGED = 16
REPAIRS_WALKED = 2

Order = tuple[Cell, ...]
KnownLegs = dict[tuple[Cell, Cell, frozenset[Cell]], int | None]  # by their ends and the keys left


def exchange_for(routes: Routes, must_pass: Cell | None, last: Cell | None) -> Job[Exchange | None]:
    """The plainest exchange that takes the better route's chest next. None if each has too many
    legs.

    If the better route differs in more than a few, a single repair of John's order may stand in
    for it, provided that a new leg passes `must_pass` and that it ends at `last`.
    """
    own = routes.own
    found = [_between(own, routes.better)]
    yield
    if own.complete and found[0].new_legs > FEW_LEGS and len(own.pickups) <= MOST_CHESTS_REPAIRED:
        for repaired in (yield from _repaired(own, routes, last)):
            part = _between(own, repaired)
            added = unshared_legs(part.shorter, part.own)
            if must_pass is None or any(must_pass in leg.cells for leg in added):
                found.append(part)
    return min(
        filter(_is_plain, found),
        key=lambda each: (abs(each.saved - routes.cost), each.new_legs),
        default=None,
    )


def _is_plain(exchange: Exchange) -> bool:
    """Whether both ways take the same chests, few enough to trace, and steps are saved."""
    return (
        exchange.saved > 0
        and exchange.own.state.chests == exchange.shorter.state.chests
        and exchange.new_legs <= MOST_LEGS
        and len(exchange.own.pickups) <= MOST_CHESTS_TRACED
    )


def _between(own: Run, shorter: Run) -> Exchange:
    """Both routes up to the first chest at which they meet with the shorter ahead, or whole."""
    for chest, step in own.pickups.items():
        sooner = shorter.pickups[chest]
        if sooner < step and own.states[step] == shorter.states[sooner]:
            own, shorter = own.first(step), shorter.first(sooner)
            break
    return Exchange(own, shorter, len(unshared_legs(shorter, own)))


def line_of(route: Run, other: Run) -> tuple[Stretch, ...]:
    """Every leg of a route in order, and whether another has it too."""
    shared = {key for key, _ in _legs(other)}
    return tuple(
        Stretch(route.first(end).since(start), is_shared=key in shared)
        for key, (start, end) in _legs(route)
    )


def unshared_legs(route: Run, other: Run) -> tuple[Run, ...]:
    """The legs of a route that another lacks, but no more than one past MOST_LEGS."""
    shared = {key for key, _ in _legs(other)}
    spans = [span for key, span in _legs(route) if key not in shared]
    return tuple(route.first(end).since(start) for start, end in spans[: MOST_LEGS + 1])


def _legs(route: Run) -> Iterator[tuple[tuple[frozenset[Cell], int], tuple[int, int]]]:
    """Each leg's ends and length, with its span of steps. The last may end short of a chest."""
    for start, end in pairwise(sorted({0, *route.pickups.values(), route.steps})):
        ends = frozenset({route.states[start].cell, route.states[end].cell})
        yield (ends, end - start), (start, end)


def walked_twice(routes: Routes) -> tuple[Cell, ...]:
    """The cells that John enters again, and the better route does not."""
    own, better = Counter(routes.own.cells), Counter(routes.better.cells)
    return tuple(cell for cell, times in own.items() if times > 1 >= better[cell])


def _repaired(route: Run, routes: Routes, last: Cell | None) -> Job[list[Run]]:
    """The routes of the repairs that save most, and of the shorter order most like a route."""
    solver, lengths = routes.fork.analysis.solver, {}
    known: KnownLegs = {}
    for order in _repairs(tuple(route.pickups), routes.wanted):
        if last in (None, order[-1]):
            steps = yield from _length(solver, routes.fork.state, order, known)
            if steps is not None and steps < route.steps:
                lengths[order] = steps
            yield
    runs = []
    orders = sorted(lengths, key=lengths.__getitem__)[:REPAIRS_WALKED]
    if len(route.pickups) <= MOST_CHESTS_REARRANGED:
        orders.append((yield from _most_alike(route, routes, last, known)))
    for order in orders:
        run = route.first(0)
        for chest in order:
            if chest in run.state.chests:
                run = yield from continued(run, (yield from solver.path(run.state, chest)) or "")
        if run.complete and next(iter(run.pickups)) == routes.wanted:
            runs.append(run)
    return [run for run in runs if last in (None, run.state.cell)]


def _most_alike(route: Run, routes: Routes, last: Cell | None, known: KnownLegs) -> Job[Order]:
    """The better order, rearranged while that leaves it fewer legs that a route lacks, and still
    shorter than the route. Each round gives up as few steps as it can (hill climbing)."""
    solver, start = routes.fork.analysis.solver, routes.fork.state
    links = set(map(frozenset, pairwise(route.pickups)))

    def new_legs(order: Order) -> int:
        return 1 + sum(frozenset(link) not in links for link in pairwise(order))

    order = tuple(routes.better.pickups)
    while (count := new_legs(order)) > FEW_LEGS:
        closer = []
        for other in _rearrangements(order):
            if last in (None, other[-1]) and (legs := new_legs(other)) < count:
                steps = yield from _length(solver, start, other, known)
                if steps is not None and steps < route.steps:
                    closer.append((steps, legs, other))
            yield
        if not closer:
            break
        order = min(closer)[-1]
    return order


def _rearrangements(order: Order) -> Iterator[Order]:
    """The orders with the same first chest, and one stretch reversed or two neighbouring ones
    swapped, of which one may be reversed."""
    cuts = range(1, len(order) + 1)
    for start, end in combinations(cuts, 2):
        yield order[:start] + order[start:end][::-1] + order[end:]
    for start, middle, end in combinations(cuts, 3):
        one, other = order[start:middle], order[middle:end]
        for swapped in other + one, other[::-1] + one, other + one[::-1]:
            yield order[:start] + swapped + order[end:]


def _repairs(order: Order, first: Cell) -> Iterator[Order]:
    """The orders that begin with one chest, by moving a stretch that starts or ends with it to the
    front. What it passes and what follows may each be reversed (2-opt and Or-opt moves)."""
    index = order.index(first)
    for other in range(len(order)):
        start, end = min(index, other), max(index, other) + 1
        moved = order[start:end] if other >= index else order[start:end][::-1]
        for way, onward in product((1, -1), repeat=2):
            yield moved + order[:start][::way] + order[end:][::onward]


def _length(
    solver: Solver,
    state: State,
    order: Order,
    known: KnownLegs,
) -> Job[int | None]:
    """The steps of an order, or None if it cannot be walked. `known` keeps the legs' steps."""
    keys = state.chests.intersection(solver.level.keys.values())
    here, total = state.cell, 0
    for index, chest in enumerate(order):
        if (leg := (here, chest, keys)) not in known:
            known[leg] = yield from solver.distance(State(here, frozenset(order[index:])), chest)
        if (steps := known[leg]) is None:
            return None
        here, total = chest, total + steps
        if chest in keys:
            keys -= {chest}
    return total
