"""What gates, rides and tunnels had to do with a mistake.

Each function gives its insight if that holds, and otherwise None.
"""

from collections.abc import Iterator
from itertools import pairwise

from game.maze import MOVES, Cell, Run, neighbour, rules
from game.maze.tiles import FLOWS, GATES, ICE, KEY_OF, TUNNELS
from game.solver.jobs import Job
from game.solver.review import reach, reasons
from game.solver.review.reasons import Insight
from game.solver.review.ways import Exchange, Link, Way, legs_of
from game.solver.solver import Solver

RIDDEN = frozenset((ICE, *FLOWS))
SHORTEST_RIDE = 3  # cells; a shorter one looks no farther than it is


def into_order(solver: Solver, ways: Exchange, rest: Run) -> Job[Insight | None]:
    """`rest` is John's whole run from the fork."""
    if not rest.level.tiles:
        return None
    gates = _early_gates(ways, ways.shorter.run)
    return (
        missed_brake(ways.own.run, ways.shorter.run)
        or (yield from _went_round(solver, ways, gates))
        or _gate_first(ways, gates)
        or _missed_gate(ways, gates)
        or _missed_tunnel(ways, rest)
        or (yield from _one_way(solver, ways))
        or _missed_rides(ways, rest)
    )


def into_path(ways: Exchange, rest: Run) -> Insight | None:
    gate_first = _gate_first(ways, _early_gates(ways, rest))
    return gate_first or _missed_tunnel(ways, rest) or _missed_rides(ways, rest)


def missed_brake(own: Run, better: Run) -> Insight | None:
    """That a better way stops against a shut gate, which John opened sooner, without that stop."""
    level = own.level
    if not level.keys:
        return None
    made = {(stop, gate) for _, stop, gate in _brakes(own)}
    order, better_order = list(own.pickups), list(better.pickups)
    for step, stop, gate in _brakes(better):
        key = level.keys[KEY_OF[level[gate]]]
        both_take_it = key in own.pickups and key in better.pickups
        is_early = both_take_it and order.index(key) <= better_order.index(key)
        if is_early and (stop, gate) not in made:
            first = better_order[0]
            goal = first if step < better.pickups[first] else None
            return Insight(reasons.Brake(key, gate, goal), shorter=[step])
    return None


def _brakes(run: Run) -> Iterator[tuple[int, Cell, Cell]]:
    """Each ride that a shut gate ends: its step, where it stops, and the gate."""
    level = run.level
    steps = zip(run.states, run.moves, run.passed, strict=False)
    for step, (state, move, passed) in enumerate(steps):
        if level[passed[-1]] in RIDDEN:
            unbraked = rules.travel(level, state.cell, move, chests=())
            if len(unbraked) > len(passed):
                yield step, passed[-1], unbraked[len(passed)]


def _early_gates(ways: Exchange, run: Run) -> dict[Cell, Cell]:
    """The gates that a run goes through, each with its key, if the shorter way takes that no later
    than John's next chest."""
    level, order = run.level, ways.shorter.order
    early = order[: order.index(ways.taken) + 1]
    gates = (cell for cell in run.cells if level[cell] in GATES)
    return {gate: key for gate in gates if (key := level.keys[KEY_OF[level[gate]]]) in early}


def _gate_first(ways: Exchange, gates: dict[Cell, Cell]) -> Insight | None:
    """That John met one of some gates shut, on the way to his next chest or beside it."""
    own = ways.own
    for state in own.run.states[1 : own.run.pickups[ways.taken] + 1]:
        for gate in (neighbour(state.cell, move) for move in MOVES):
            if gates.get(gate) in state.chests:
                return Insight(reasons.GateFirst(gate, gates[gate]), own.legs(0, 1))
    return None


def _went_round(solver: Solver, ways: Exchange, gates: dict[Cell, Cell]) -> Job[Insight | None]:
    """Of some gates, the one that made a leg of John's longest by being shut, if that accounts for
    half of what the shorter way saves."""
    own, most, found = ways.own, ways.saved / 2, None
    for gate, key in gates.items():
        for leg in legs_of(own.run.first(own.run.pickups[key])):
            if key == ways.taken or own.count_in(leg) < most:
                continue
            start, chest = own.run.states[leg.start], own.run.states[leg.stop].cell
            opened = start._replace(chests=start.chests - {key})
            moves = (yield from solver.path(opened, chest)) or ""
            walk = Run.at(own.run.level, opened).while_legal(moves)
            lost = min(len(leg) - walk.steps, own.count_in(leg))
            if lost >= most and _goes_through(walk, gate):
                most = lost + 1
                found = Insight(reasons.LateKey(key, gate, ways.taken, went_round=True), leg)
    return found


def _goes_through(walk: Run, cell: Cell) -> bool:
    """Whether a walk leaves a cell on another side than it came in by."""
    threes = zip(walk.cells, walk.cells[1:], walk.cells[2:], strict=False)
    return any(middle == cell and before != after for before, middle, after in threes)


def _missed_gate(ways: Exchange, gates: dict[Cell, Cell]) -> Insight | None:
    """That the shorter way goes through gates more often, and one of these by a step that John
    never made."""
    own, shorter = ways
    level, made = own.run.level, set(own.links)
    own_times, times = (sum(level[cell] in GATES for cell in way.run.cells) for way in ways)
    if times <= own_times:
        return None
    for step, cells in enumerate(shorter.run.passed):
        for gate in cells:
            if gates.get(gate, ways.taken) != ways.taken and shorter.links[step] not in made:
                return Insight(reasons.LateKey(gates[gate], gate, ways.taken, went_round=False))
    return None


def _missed_tunnel(ways: Exchange, rest: Run) -> Insight | None:
    """That the shorter way goes through a tunnel that John's does not, and so through more."""
    own, shorter = _hops(ways.own.run), _hops(ways.shorter.run)
    if len(shorter) <= len(own):
        return None
    for step, mouth in shorter.items():
        mouths = {mouth, rest.level.twins[mouth]}
        if mouths.isdisjoint(own.values()):
            until = None if mouths.isdisjoint(_hops(rest).values()) else ways.own.order[-1]
            return Insight(reasons.Tunnel(mouth, until), shorter=[step])
    return None


def _hops(run: Run) -> dict[int, Cell]:
    """The mouth that each step into a tunnel enters."""
    level, steps = run.level, enumerate(run.passed)
    return {step: level.twins[cells[-1]] for step, cells in steps if cells[-1] in level.twins}


def _missed_rides(ways: Exchange, rest: Run) -> Insight | None:
    """The shorter way's rides of which John makes no part, if it is carried more often."""
    (own, shorter), level = ways, rest.level
    if RIDDEN.isdisjoint(level.tiles) or _times_carried(shorter) <= _times_carried(own):
        return None
    made = _ground(own.run.cells)
    rides = {
        step: cells
        for step, cells in enumerate(shorter.run.passed)
        if len(cells) >= SHORTEST_RIDE
        and level[cells[0]] in RIDDEN
        and level[cells[-1]] not in TUNNELS
        and made.isdisjoint(_ground(cells))
    }
    if not rides:
        return None
    longest, made_later = max(rides, key=lambda step: len(rides[step])), _ground(rest.cells)
    never = tuple(cells for cells in rides.values() if made_later.isdisjoint(_ground(cells)))
    if rides[longest] in never:
        return Insight(reasons.Ride(never, until=None), shorter=[longest])
    return Insight(reasons.Ride((rides[longest],), until=own.order[-1]), shorter=[longest])


def _ground(cells: tuple[Cell, ...]) -> set[Link]:
    """Each two cells in a row, in either direction."""
    return set(map(frozenset, pairwise(cells)))


def _times_carried(way: Way) -> int:
    return sum(len(cells) > 1 for cells in way.run.passed)


def _one_way(solver: Solver, ways: Exchange) -> Job[Insight | None]:
    """That the ways take the same two chests next, and rides make it farther in John's direction
    by half of what the shorter way saves."""
    (own, shorter), taken, wanted = ways, ways.taken, ways.wanted
    level = own.run.level
    if RIDDEN.isdisjoint(level.tiles) or not {taken, wanted}.isdisjoint(level.keys.values()):
        return None
    if (own.order[1], shorter.order[1]) != (wanted, taken):
        return None
    leg, leg_back = own.legs(1, 1), shorter.legs(1, 1)
    there = yield from reach.fewest_steps(solver, own.run.states[leg.start], wanted)
    back = yield from reach.fewest_steps(solver, shorter.run.states[leg_back.start], taken)
    if there is None or back != len(leg_back) or there - back < ways.saved / 2:
        return None
    return Insight(reasons.OneWay(taken, wanted, there, back), is_by_legs=True)
