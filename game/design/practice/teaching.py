"""Which motif a small level teaches, as the analysis and the review find."""

from heapq import heappop, heappush

from game.design.analysis.orders import find_orders
from game.design.analysis.traps import find_traps
from game.design.edits import manhattan_distance
from game.maze import FLOOR, Level, Run, exits
from game.maze.tiles import FLOWS
from game.solver import Job, Motif, Solver, Unsolvable, review_run
from game.solver.review.ways import legs_of

REVIEW_SECONDS = 60.0  # never reached with so few chests, so the clock decides nothing
MOST_UNUSED_FLOOR = 4  # cells that neither the best route nor the trap enters
PLAIN_LEAD = 2  # steps by which a chest must be the farthest, for a player to see that it is
# The motifs about order, but for "Take it as you pass", which is itself to take the near chest.
AGAINST_NEAREST_FIRST = frozenset(
    (
        Motif.END_IN_LONGEST_DEAD_END,
        Motif.FINISH_FAR,
        Motif.LOOP_ONCE,
        Motif.LEAVE_FOR_LATER,
        Motif.COUNT_BOTH,
    )
)


def motif_taught(level: Level) -> Job[Motif | None]:
    """The motif of the mistake in a level's commonest trap, or in its `beeline` if it has no trap.

    None unless that is the only mistake, there is one best order, the motif points to that order,
    par takes more than luck, and little of the floor is beside the point.
    """
    solver = Solver(level)
    try:
        orders = yield from find_orders(solver)
    except Unsolvable:
        return None
    if orders.best_orders > 1:
        return None
    best, traps = Run.of(level, orders.routes[0]), (yield from find_traps(solver))
    if not traps and level.tiles:  # where a beeline might get stuck
        return None
    miss = Run.of(level, traps[0].moves if traps else beeline(best))
    if len(set(level.find(FLOOR)) - {*best.cells, *miss.cells}) > MOST_UNUSED_FLOOR:
        return None
    review = yield from review_run(solver, miss, REVIEW_SECONDS)
    if len(review.mistakes) != 1:
        return None
    motif = (yield from review.mistakes[0].explain()).motif
    if not (yield from _points_to(motif, best, solver)):
        return None
    return motif if (yield from _needs(motif, best, solver)) else None


def _points_to(motif: Motif, best: Run, solver: Solver) -> Job[bool]:
    """Whether the best route does what a motif's sentence says, as a player reads it at the start.
    The review speaks from the fork, which is enough for the motifs that are not named here."""
    level, order = best.level, list(best.pickups)
    first_leg = best.first(best.pickups[order[0]])
    match motif:
        case Motif.END_IN_LONGEST_DEAD_END | Motif.FINISH_FAR | Motif.TAKE_AS_YOU_PASS:
            ways = yield from solver.ways(solver.start)
            steps = dict(zip(level.chests, ways.shortest, strict=True))
            return steps.pop(order[-1]) >= max(steps.values()) + PLAIN_LEAD
        case Motif.KEY_FIRST:
            return order[0] in level.keys.values()
        case Motif.ONE_WAY:
            return FLOWS.keys().isdisjoint(level[cell] for cell in first_leg.cells)
    return True


def _needs(motif: Motif, best: Run, solver: Solver) -> Job[bool]:
    """Whether par needs a motif: always taking a nearest chest must miss it, however ties fall."""
    if motif not in AGAINST_NEAREST_FIRST:
        return True
    for leg in legs_of(best):
        if len(leg) > min((yield from solver.distances(best.states[leg.start])).values()):
            return True
    return False


def beeline(best: Run) -> str:
    """The moves of a player who has a best route's order, but heads for each chest as the crow
    flies (greedy best-first search). The panel's players never take a long way over plain floor."""
    state, moves = best.states[0], ""
    for chest in best.pickups:
        seen, frontier = {state}, [(0, moves, state)]
        while chest in state.chests:
            _, moves, state = heappop(frontier)
            for move, (onward, _) in exits(best.level, state).items():
                if onward not in seen:
                    seen.add(onward)
                    distance = manhattan_distance(onward.cell, chest)
                    heappush(frontier, (distance, moves + move, onward))
    return moves
