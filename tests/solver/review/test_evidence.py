"""The evidence of a reason shows what its words say."""

from benchmarks.mazes import maze
from game.maze import Level, Run
from game.solver import Motif, Solver, finish, score
from game.solver.review import reasons


def reason_for(rows, moves):
    return score(Level(tuple(rows.split("/"))), moves).by_cost[0].reason


def bold(line):
    return [(each.caption, each.run.moves) for each in line if not each.is_thin]


def test_a_dead_end_is_marked_from_its_chest_to_its_mouth_with_the_walk_out():
    evidence = reason_for("$#$#@/.#.#./.....", "DDLLLLUUDDRRUU").evidence
    assert evidence.subject == ((0, 0), (1, 0), (2, 0), (2, 1))
    assert bold(evidence.own) == bold(evidence.waste) == [("back out +4", "DDRR")]
    assert bold(evidence.better) == [("+2", "DD")]


def test_a_detour_is_bold_there_and_back_and_nothing_else_is():
    evidence = reason_for("$...@..$...$", "RRRLLLLLLLRRRRRRRRRRR").evidence
    assert bold(evidence.own) == [("detour +6", "RRRLLL")] and bold(evidence.better) == []


def test_a_ride_that_was_missed_is_drawn():
    evidence = reason_for("@....$/>>>>>.", "RRRRR").evidence
    assert evidence.subject == tuple((1, column) for column in range(6))
    assert bold(evidence.better) == [("ride +1", "D"), ("+1", "U")]


def test_the_long_way_round_is_shown_beside_the_short_one_but_a_slip_is_not():
    assert bold(reason_for("@.$/.#./...", "DDRRUU").evidence.better) == [("+2", "RR")]
    assert reason_for("@...$", "RRLRRR").evidence == reasons.Evidence()


def test_ways_too_long_to_follow_show_only_the_waste_and_the_first_leg():
    level = maze("perfect", 61, 4, 1)
    run, solver = Run.of(level), Solver(level)
    for chest in reversed(finish(solver.plan(solver.start)).order):
        run = run.then(finish(solver.path(run.state, chest)) if chest in run.state.chests else "")
    evidence = score(level, run.moves).by_cost[0].reason.evidence
    (first_leg,) = evidence.better
    assert evidence.exchange is None and evidence.own == evidence.waste != ()
    assert len(first_leg.run.pickups) == 1


def test_a_nook_is_not_called_the_longest_dead_end():
    reason = reason_for("$.@$", "LLRRR")
    assert reason.motif is not Motif.END_IN_LONGEST_DEAD_END
    assert reason.advice == [reasons.BetterChest((0, 3), 4, last=(0, 0))]
