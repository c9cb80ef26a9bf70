"""Finds the shorter way to set beside John's own: one that mends a mistake, and changes little."""

from collections import Counter

from game.maze import Run, State, exits
from game.solver.jobs import Job, continued
from game.solver.review.repairs import repaired
from game.solver.review.ways import Exchange, Link, compared, legs_of, link, links, unshared_legs
from game.solver.solver import Solver

FEW_LEGS = 5  # that are new in the shorter way; more are hard to follow
LONGEST_WAY_ALIGNED, LONGEST_LEG_ALIGNED = 400, 40  # steps


def exchange_of_order(solver: Solver, own: Run, best: Run, cost: int) -> Job[Exchange | None]:
    """The plainest exchange that takes the best route's chest next. None if John stops before
    their ways meet.

    The best route may differ in many legs, or mend later mistakes too. Then a repair of John's own
    order may stand in for it.
    """

    def unfitness(pair: tuple[Run, Run]) -> tuple[bool, bool, int, int]:
        own, shorter = pair
        new_legs, saved = len(unshared_legs(shorter, own)), own.steps - shorter.steps
        return new_legs > FEW_LEGS, saved < cost, abs(saved - cost), new_legs

    pairs = [until_they_meet(own, best)]
    yield
    if any(unfitness(pairs[0])[:-1]):
        for run in (yield from repaired(solver, own, next(iter(best.pickups)), cost)):
            pairs.append(until_they_meet(own, run))
    own, shorter = min(pairs, key=unfitness)
    if own.state.chests != shorter.state.chests or own.steps <= shorter.steps:
        return None
    return (yield from compared(own, (yield from _aligned(shorter, own))))


def exchange_of_path(own: Run, best: Run) -> Job[Exchange | None]:
    """John's walk to a chest beside the best route's, if that takes it next too, and sooner."""
    best = best.first(best.pickups.get(own.state.cell, 0))
    if own.state != best.state or own.steps <= best.steps:
        return None
    # The advice names the first step, so that stays.
    rest = yield from _aligned(best.since(1), own)
    return (yield from compared(own, (yield from continued(best.first(1), rest.moves))))


def until_they_meet(own: Run, shorter: Run) -> tuple[Run, Run]:
    """Both runs up to where the shorter has done better with the same chests, or else whole. That
    is where they meet at a chest, or where what is left of them is equally long."""
    for step, sooner in zip(own.pickups.values(), shorter.pickups.values(), strict=False):
        here, there = own.states[step], shorter.states[sooner]
        is_settled = own.complete and own.steps - step == shorter.steps - sooner
        if (
            sooner < step
            and (is_settled or here.cell == there.cell)
            and here.chests == there.chests
        ):
            return own.first(step), shorter.first(sooner)
    return own, shorter


def _aligned(run: Run, own: Run) -> Job[Run]:
    """A run of shortest legs, with each moved onto John's own ground where that is as short, so
    that crossing a room by another line does not show as a difference."""
    if own.steps > LONGEST_WAY_ALIGNED:
        return run
    unused, walked, moves = Counter(links(own)), links(run), list(run.moves)
    astray = []
    for leg in legs_of(run):
        ground = Counter(walked[leg.start : leg.stop])
        if len(leg) <= LONGEST_LEG_ALIGNED and ground - unused:
            astray.append(leg)
        else:
            unused -= ground
    for leg in astray:
        walk = yield from _most_alike(run.between(leg.start, leg.stop), unused)
        moves[leg.start : leg.stop] = walk.moves
        unused -= Counter(links(walk))
    return run.first(0).then(moves)


def _most_alike(leg: Run, ground: Counter[Link]) -> Job[Run]:
    """Of the walks as short as a leg, one with the most steps on some ground. It is breadth-first
    search, which keeps the best walk to each state."""
    level, start, goal = leg.level, leg.states[0], leg.state
    walks, seen = {start: (0, "")}, {start}
    for _ in leg.moves:
        onward: dict[State, tuple[int, str]] = {}
        for state, (alike, moves) in walks.items():
            for move, (after, _) in exits(level, state).items():
                if after not in seen and (after == goal or after.chests == start.chests):
                    walk = alike + (link(level, state.cell, after.cell) in ground), moves + move
                    onward[after] = max(onward.get(after, walk), walk)
        walks = onward
        seen.update(walks)
        yield
    # A plan that is not proven may have a leg that is no shortest walk.
    return leg.first(0).then(walks[goal][1]) if goal in walks else leg
