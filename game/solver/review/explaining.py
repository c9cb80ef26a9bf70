"""The reason for a mistake: what it was, an insight into why it cost steps, and what was better.

An insight takes a look at the whole of both routes. Only the first mistake of a kind on the way
to each chest gets one, so a run with thousands of mistakes is explained in proportion.
"""

from game.maze import OPPOSITE, Cell
from game.solver.jobs import Job
from game.solver.plans import Unsolvable
from game.solver.review import insights, orders, reach, reasons, tile_insights
from game.solver.review.evidence import evidence_for, evidence_of_order
from game.solver.review.forks import Fork
from game.solver.review.motifs import Motif
from game.solver.review.reasons import Cause, Fact, Misstep, MistakeKind, Reason
from game.solver.review.routes import Routes, routes_from

MOST_CHESTS_NAMED = 3
MOTIF_OF_INSIGHT: dict[type[Fact], Motif] = {
    reasons.DeadEnd: Motif.END_IN_LONGEST_DEAD_END,
    reasons.FarEnd: Motif.FINISH_FAR,
    reasons.Loop: Motif.LOOP_ONCE,
    reasons.PassedBy: Motif.TAKE_AS_YOU_PASS,
    reasons.OnTheWay: Motif.LEAVE_FOR_LATER,
    reasons.PassedAgain: Motif.LEAVE_FOR_LATER,
    reasons.GateFirst: Motif.KEY_FIRST,
    reasons.LateKey: Motif.KEY_FIRST,
    reasons.Brake: Motif.GATE_AS_BRAKE,
    reasons.Ride: Motif.RIDE_IS_SHORTER,
    reasons.Tunnel: Motif.TUNNEL_IS_SHORTER,
    reasons.OneWay: Motif.ONE_WAY,
}
MOTIF_OF_KIND = {  # for a mistake with no insight
    MistakeKind.ORDER: Motif.LOOK_AHEAD,
    MistakeKind.PATH: Motif.SHORTEST_WALK,
    MistakeKind.STUCK: Motif.ONE_WAY,
}


def explain(fork: Fork, cost: int | None) -> Job[Reason]:
    chest = fork.analysis.next_chest(fork.index)
    if fork.kind is MistakeKind.STUCK:
        return _getting_stuck(fork)
    if fork.kind is MistakeKind.ORDER and chest is not None:
        return _wrong_chest(fork, chest)
    return _wrong_way(fork, chest, cost or 0)


def _reason(
    fork: Fork, cause: Cause, why: list[Fact], advice: list[Fact], routes: Routes | None = None
) -> Reason:
    """An insight into some `routes` comes first in `why`, and gives the motif and the evidence."""
    if routes and why and (motif := MOTIF_OF_INSIGHT.get(type(why[0]))):
        return Reason(cause, why, advice, motif, evidence_for(why[0], routes))
    return Reason(cause, why, advice, MOTIF_OF_KIND[fork.kind])


def _wrong_chest(fork: Fork, chest: Cell) -> Job[Reason]:
    routes = yield from routes_from(fork)
    wanted, more = routes.wanted, fork.legs - 1
    if wanted == chest:  # as it may be, if it is not proven
        cause = reasons.WrongChest(chest, None, more)
        why = yield from _at_least(fork, chest)
        return _reason(fork, cause, why, (yield from _better_move(fork)))
    insight = yield from insights.into_order(routes)
    why = [insight] if insight else (yield from _at_least(fork, chest))
    # Another best route may begin with a third chest, and take these two in John's order.
    is_due_first = wanted not in routes.own_order[: fork.legs] and (
        yield from orders.must_precede(
            fork.analysis.solver, fork.state, fork.plan.steps, wanted, chest
        )
    )
    cause = reasons.WrongChest(chest, wanted if is_due_first else None, more)
    evidence, last = (
        (yield from evidence_of_order(insight, routes)),
        _ending_to_name(routes, insight),
    )
    if evidence.exchange and evidence.exchange.shorter.state.cell != last:
        last = None  # the arrows would not bear it out
    advice = reasons.BetterChest(wanted, fork.total, last)
    return _reason(fork, cause, why, [advice], routes)._replace(evidence=evidence)


def _ending_to_name(routes: Routes, insight: Fact | None) -> Cell | None:
    """The better route's last chest, if John's order ends elsewhere: the next chest alone may then
    save nothing. None if that would be a fourth chest to name."""
    last = routes.better.state.cell
    named = {routes.taken, routes.wanted, last}
    match insight:
        case reasons.Brake(chest) | reasons.LateKey(chest):
            named.add(chest)
        case reasons.GateFirst(key=key):
            named.add(key)
    return last if routes.other_endings and len(named) <= MOST_CHESTS_NAMED else None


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
    routes = None
    strays = False  # whether the step is off every shortest way to the chest
    if chest is not None:
        before = yield from analysis.distance(index, chest)
        strays = (yield from analysis.distance(index + 1, chest)) >= before
        facts += yield from _detour(fork, chest, strays)
        if analysis.run.level.tiles and not fork.is_repeat:
            routes = yield from routes_from(fork)
            insight = tile_insights.into_path(routes)
            facts = [insight, *facts[:1]] if insight else facts
    cause = reasons.WrongWay(_misstep(fork, strays, cost), analysis.run.moves[index])
    return _reason(fork, cause, facts, (yield from _better_move(fork)), routes)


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
    routes, after = None, run.states[fork.index + 1]
    if after.cell in fork.state.chests:
        routes = yield from routes_from(fork)
        if brake := tile_insights.missed_brake(routes, only_key=after.cell):
            facts.append(brake)
    try:
        yield from fork.analysis.solver.plan(after, seconds=0)
    except Unsolvable as proof:
        why = yield from reach.why_stuck(fork.analysis.solver, after, proof)
        facts.append(reasons.NoWayOn(why.obstacle, tuple(why.chests)))
    cause = reasons.WrongWay(Misstep.OTHER, run.moves[fork.index])
    return _reason(fork, cause, facts, (yield from _better_move(fork)), routes)


def _better_move(fork: Fork) -> Job[list[Fact]]:
    return [reasons.BetterMove((yield from fork.better_moves(limit=1)), fork.total)]
