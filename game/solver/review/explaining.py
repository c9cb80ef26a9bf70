"""The reason for a mistake: what it was, an insight into why it cost steps, and what was better.

An insight takes a look at the whole of both routes. Only the first mistake of a kind on the way
to each chest gets one, so a run with thousands of mistakes is explained in proportion.
"""

from game.maze import OPPOSITE, Cell, Run
from game.solver.jobs import Job, continued
from game.solver.plans import Unsolvable
from game.solver.review import insights, orders, reach, reasons
from game.solver.review.forks import Fork
from game.solver.review.reasons import Fact, Misstep, MistakeKind, Reason


def explain(fork: Fork, cost: int | None) -> Job[Reason]:
    chest = fork.analysis.next_chest(fork.index)
    if fork.kind is MistakeKind.STUCK:
        return _getting_stuck(fork)
    if fork.kind is MistakeKind.ORDER and chest is not None:
        return _wrong_chest(fork, chest)
    return _wrong_way(fork, chest, cost or 0)


def _wrong_chest(fork: Fork, chest: Cell) -> Job[Reason]:
    at_least = yield from _at_least(fork, chest)
    routes = yield from _routes(fork)
    if routes.better_order[0] == chest:  # as it may be, if it is not proven
        cause = reasons.WrongChest(chest, better=None)
        return Reason(cause, at_least, (yield from _better_move(fork)))
    better = routes.better_order[0]
    insight = yield from insights.into_order(routes)
    wrong_end = yield from insights.wrong_end(routes)
    advice = reasons.BetterChest(better, fork.total, routes.better_order[-1] if wrong_end else None)
    # Another best route may begin with a third chest, and take these two in John's order.
    solver, steps = fork.analysis.solver, fork.plan.steps
    is_due_first = yield from orders.must_precede(solver, fork.state, steps, better, chest)
    cause = reasons.WrongChest(chest, better if is_due_first else None)
    return Reason(cause, insight + (wrong_end or at_least), [advice])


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
        if analysis.run.level.tiles and not fork.is_repeat:
            facts += insights.into_path((yield from _routes(fork)))
    cause = reasons.WrongWay(_misstep(fork, strays, cost), analysis.run.moves[index])
    return Reason(cause, facts, (yield from _better_move(fork)))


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
            facts.append(reasons.Carried(chest, steps))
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
    run, facts = fork.analysis.run, []
    after = run.states[fork.index + 1]
    if after.cell in fork.state.chests:
        facts += insights.early_key((yield from _routes(fork)))
    try:
        yield from fork.analysis.solver.plan(after, seconds=0)
    except Unsolvable as proof:
        why = yield from reach.why_stuck(fork.analysis.solver, after, proof)
        facts.append(reasons.NoWayOn(why.obstacle, tuple(why.chests)))
    cause = reasons.WrongWay(Misstep.OTHER, run.moves[fork.index])
    return Reason(cause, facts, (yield from _better_move(fork)))


def _better_move(fork: Fork) -> Job[list[Fact]]:
    return [reasons.BetterMove((yield from fork.better_moves(limit=1)), fork.total)]


def _routes(fork: Fork) -> Job[insights.Routes]:
    run = fork.analysis.run
    better = yield from continued(Run.at(run.level, fork.state), (yield from fork.better_moves()))
    return insights.Routes(fork, run.since(fork.index), better)
