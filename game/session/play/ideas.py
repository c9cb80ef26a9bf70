"""A level's idea in words, for a level whose heading has no hint."""

from contextlib import suppress

from game.design.analysis.orders import is_exact_for
from game.design.analysis.traps import find_traps
from game.maze import Run
from game.maze.tiles import TileKind, kinds_of
from game.solver import Deadline, Job, Solver, Undecided, continued, review_run
from game.solver.review.motifs import Motif

TRAP_SECONDS = 1.5  # past this the player has waited long enough, and gets a plainer idea
ONE_CHEST = "There is one chest, so trace the shortest way to it before you move."
PLAN_THE_END = "You never walk back from the last chest, so choose where to finish first."
USES = {  # what a route does with each kind of tile, and what it is to do without
    TileKind.ICE: ("slides on ice", "keeps off the ice"),
    TileKind.CURRENT: ("rides a current", "keeps out of the currents"),
    TileKind.TUNNEL: ("takes a tunnel", "takes no tunnel"),
    TileKind.GATE: ("steps into an open gate", "passes no gate"),
}


def find_idea(solver: Solver) -> Job[str]:
    """The lesson of the commonest trap; or else what a best route does with the tiles; or else
    advice that holds on any plain level. The solver must have a plan from the start."""
    level, par = solver.level, solver.known(solver.start)
    if par and par.proven and is_exact_for(level):
        with suppress(Undecided):
            if motif := (yield from Deadline(TRAP_SECONDS).fit(_motif_of_trap(solver), grace=0)):
                return motif.sentence
    if level.tiles:
        route = yield from solver.route()
        if uses := _uses_of_tiles((yield from continued(Run.of(level), route.moves))):
            subject = "One best route" if route.proven else "The shortest route found"
            return f"{subject} {uses}."
    return ONE_CHEST if len(level.chests) == 1 else PLAN_THE_END


def _motif_of_trap(solver: Solver) -> Job[Motif | None]:
    """The motif of the commonest trap that has a telling one. It is that of the trap's first
    mistake, which is made on a best route: a later one may teach what par never needs."""
    for trap in (yield from find_traps(solver)):
        run = yield from continued(Run.of(solver.level), trap.moves)
        review = yield from review_run(solver, run, TRAP_SECONDS)
        for mistake in review.mistakes[:1]:
            reason = yield from mistake.explain()
            if reason.is_of_best and reason.motif not in (Motif.COUNT_BOTH, Motif.SHORTEST_WALK):
                return reason.motif
    return None


def _uses_of_tiles(route: Run) -> str:
    """How many of a route's steps enter each kind of tile that its level has."""
    level = route.level
    entered = [kinds_of(level[cell] for cell in cells) for cells in route.passed]
    clauses = []
    for kind, (use, no_use) in USES.items():
        if kind in kinds_of(level.tiles):
            times = sum(kind in kinds for kinds in entered)
            clauses.append(f"{use} {_so_often(times)}" if times else no_use)
    return " and ".join(filter(None, [", ".join(clauses[:-1]), *clauses[-1:]]))


def _so_often(times: int) -> str:
    return {1: "once", 2: "twice"}.get(times, f"{times} times")
