"""The reason for a mistake: what it was, an insight into why it cost steps, and what was better.

An insight takes a look at the whole of both ways. Only the first mistake of a kind on the way
to each chest gets one, so a run with thousands of mistakes is explained in proportion.
"""

from game.maze import OPPOSITE, Cell
from game.solver.jobs import Job
from game.solver.plans import Unsolvable
from game.solver.review import evidence, insights, orders, reach, reasons, tile_insights
from game.solver.review.exchanges import exchange_of_order, exchange_of_path
from game.solver.review.forks import Fork
from game.solver.review.motifs import Motif
from game.solver.review.reasons import Evidence, Fact, Insight, Misstep, MistakeKind, Reason
from game.solver.review.ways import Exchange

MOST_CHESTS_NAMED = 3
MOTIF_OF_INSIGHT: dict[type[Fact], Motif] = {
    reasons.DeadEnd: Motif.END_IN_LONGEST_DEAD_END,
    reasons.FarEnd: Motif.FINISH_FAR,
    reasons.Loop: Motif.LOOP_ONCE,
    reasons.PassedBy: Motif.TAKE_AS_YOU_PASS,
    reasons.OnTheWay: Motif.LEAVE_FOR_LATER,
    reasons.Detours: Motif.LEAVE_FOR_LATER,
    reasons.MidRow: Motif.SWEEP,
    reasons.NearerEnd: Motif.SWEEP,
    reasons.Walks: Motif.COUNT_BOTH,
    reasons.GateFirst: Motif.KEY_FIRST,
    reasons.LateKey: Motif.KEY_FIRST,
    reasons.Brake: Motif.GATE_AS_BRAKE,
    reasons.Ride: Motif.RIDE_IS_SHORTER,
    reasons.Tunnel: Motif.TUNNEL_IS_SHORTER,
    reasons.OneWay: Motif.ONE_WAY,
}


def explain(fork: Fork, cost: int | None) -> Job[Reason]:
    chest = fork.analysis.next_chest(fork.index)
    if fork.kind is MistakeKind.STUCK:
        return _getting_stuck(fork)
    if fork.kind is MistakeKind.ORDER and chest is not None:
        return _wrong_chest(fork, chest, cost or 0)
    return _wrong_way(fork, chest, cost or 0)


def _wrong_chest(fork: Fork, chest: Cell, cost: int) -> Job[Reason]:
    solver, own, best = fork.analysis.solver, fork.rest, (yield from fork.best_route())
    wanted, more = next(iter(best.pickups)), fork.legs - 1
    if wanted == chest:  # as it may be, if it is not proven
        why, advice = (yield from _at_least(fork, chest)), (yield from _better_move(fork))
        return Reason(reasons.WrongChest(chest, None, more), why, advice, Motif.COUNT_BOTH)
    # Another best route may begin with a third chest, and take these two in John's order.
    is_due_first = wanted not in list(own.pickups)[: fork.legs] and (
        yield from orders.must_precede(solver, fork.state, fork.plan.steps, wanted, chest)
    )
    cause = reasons.WrongChest(chest, wanted if is_due_first else None, more)
    next_chest = reasons.BetterChest(wanted, fork.total)
    if (ways := (yield from exchange_of_order(solver, own, best, cost))) is None:
        return Reason(cause, (yield from _at_least(fork, chest)), [next_chest], Motif.COUNT_BOTH)
    insight = yield from insights.into_order(solver, ways, own, cost)
    # The next chest alone may save nothing, if the ending stays as it was.
    last = best.state.cell
    is_new_ending = ways.finish_apart and ways.shorter.order[-1] == last
    if is_new_ending and len({chest, wanted, last, *_named(insight.fact)}) <= MOST_CHESTS_NAMED:
        next_chest = next_chest._replace(last=last)
    motif = MOTIF_OF_INSIGHT[type(insight.fact)]
    is_of_best = ways.shorter.order == list(best.pickups)[: len(ways.shorter.order)]
    shown = evidence.of_exchange(insight, ways)
    return Reason(cause, [insight.fact], [next_chest], motif, shown, is_of_best)


def _named(fact: Fact) -> list[Cell]:
    """The chest that a fact may name, besides the two next ones."""
    match fact:
        case reasons.Brake(key=chest) | reasons.LateKey(key=chest) | reasons.GateFirst(key=chest):
            return [chest]
    return []


def _at_least(fork: Fork, chest: Cell) -> Job[list[Fact]]:
    """That every route which takes a chest next is longer, if that is proven."""
    analysis = fork.analysis
    pickup = analysis.run.pickups[chest]
    if pickup >= len(analysis.plans):
        return []
    steps = yield from analysis.distance(fork.index, chest)
    least_total = fork.index + steps + analysis.plans[pickup].bound
    return [reasons.AtLeast(chest, least_total)] if least_total > fork.total else []


def _wrong_way(fork: Fork, chest: Cell | None, cost: int) -> Job[Reason]:
    analysis, index = fork.analysis, fork.index
    facts: list[Fact] = []
    strays = False  # whether the step is off every shortest way to the chest
    if chest is not None:
        before = yield from analysis.distance(index, chest)
        strays = (yield from analysis.distance(index + 1, chest)) >= before
        facts += yield from _detour(fork, chest, strays)
    cause = reasons.WrongWay(_misstep(fork, strays, cost), analysis.run.moves[index])
    motif = Motif.COUNT_BOTH if fork.kind is MistakeKind.ORDER else Motif.SHORTEST_WALK
    shown = Evidence()
    ways = (yield from _other_way(fork, chest)) if chest and facts else None
    # If John only lost his way for a moment, what the other way saves besides is no part of it.
    if ways and (ways.saved == cost or cause.misstep in (Misstep.LONG_WAY, Misstep.OTHER)):
        if insight := tile_insights.into_path(ways, fork.rest):
            facts, motif = [insight.fact, facts[0]], MOTIF_OF_INSIGHT[type(insight.fact)]
        if insight or ways.shorter.extra_steps:
            shown = evidence.of_exchange(insight or Insight(facts[0]), ways)
    return Reason(cause, facts, (yield from _better_move(fork)), motif, shown)


def _other_way(fork: Fork, chest: Cell) -> Job[Exchange | None]:
    if fork.is_repeat or fork.plan.order[0] != chest:
        return None
    own = fork.analysis.run.between(fork.index, fork.analysis.run.pickups[chest])
    return (yield from exchange_of_path(own, (yield from fork.best_route(limit=own.steps))))


def _detour(fork: Fork, chest: Cell, strays: bool) -> Job[list[Fact]]:
    """How much shorter the way to the next chest was: from here if John strays here, and otherwise
    from the start of the leg, since he is paying for having strayed earlier."""
    solver, run, index = fork.analysis.solver, fork.analysis.run, fork.index
    start = index if strays else fork.analysis.leg_start(index)
    fewest = yield from reach.fewest_steps(solver, run.states[start], chest)
    walked = run.pickups[chest] - start
    if fewest is None or fewest == walked:
        return []
    if not strays:
        return [reasons.LongLeg(chest, run.states[start].cell if start else None, fewest, walked)]
    facts: list[Fact] = [reasons.Detour(chest, fewest, walked)]
    if len(run.passed[index]) > 1:
        steps = yield from reach.fewest_steps(solver, run.states[index + 1], chest)
        if steps is not None and steps >= fewest:  # it may be nearer, by a way over a key
            facts.append(reasons.Carried())
    return facts


def _misstep(fork: Fork, strays: bool, cost: int) -> Misstep:
    analysis, index = fork.analysis, fork.index
    states, moves = analysis.run.states, analysis.run.moves
    reverses = index > 0 and moves[index] == OPPOSITE[moves[index - 1]]
    if reverses and states[index + 1].cell == states[index - 1].cell:
        return Misstep.TURNED_BACK
    if fork.state in states[index + cost : index + cost + 1]:  # the round trip is the whole cost
        return Misstep.CAME_BACK
    if strays and analysis.never_retraces(index):
        return Misstep.LONG_WAY
    return Misstep.OTHER


def _getting_stuck(fork: Fork) -> Job[Reason]:
    run = fork.analysis.run
    facts: list[Fact] = []
    motif, shown, after = Motif.ONE_WAY, Evidence(), run.states[fork.index + 1]
    if after.cell in fork.state.chests:
        best = yield from fork.best_route()
        if brake := tile_insights.missed_brake(fork.rest.first(1), best):
            facts, motif, shown = [brake.fact], Motif.GATE_AS_BRAKE, evidence.of_brake(brake, best)
    try:
        yield from fork.analysis.solver.plan(after, seconds=0)
    except Unsolvable as proof:
        why = yield from reach.why_stuck(fork.analysis.solver, after, proof)
        facts.append(reasons.NoWayOn(why.obstacle, tuple(why.chests)))
    cause = reasons.WrongWay(Misstep.OTHER, run.moves[fork.index])
    return Reason(cause, facts, (yield from _better_move(fork)), motif, shown)


def _better_move(fork: Fork) -> Job[list[Fact]]:
    return [reasons.BetterMove((yield from fork.better_moves(limit=1)), fork.total)]
