"""The insight is the one that accounts for the cost, and its evidence shows what its words say."""

from random import Random

from game.maze import Level
from game.solver import Motif, score
from game.solver.review import reasons
from tests.support.levels import BY_TITLE
from tests.support.review.runs import played, small_level


def costliest(rows, moves):
    return score(Level(tuple(rows.split("/"))), moves).by_cost[0]


def is_part(stretch, route):
    starts = (step for step, state in enumerate(route.states) if state == stretch.run.states[0])
    return any(route.moves.startswith(stretch.run.moves, start) for start in starts)


def test_evidence_is_a_part_of_its_route_and_never_all_of_the_better_one():
    random, shown = Random(25), set()
    for _ in range(120):
        run = played(small_level(random), random)
        for mistake in score(run.level, run.moves).mistakes:
            own, better, _ = mistake.reason.evidence
            route = run.first(mistake.step - 1).then(mistake.better).since(mistake.step - 1)
            assert not own or is_part(own, run.since(mistake.step - 1))
            assert not better or (is_part(better, route) and better.run.steps < route.steps)
            if own or better:
                shown.add(mistake.reason.motif)
    assert len(shown) >= 7


def test_a_dead_end_is_marked_from_its_chest_to_its_mouth():
    own, _, subject = costliest("$#$#@/.#.#./.....", "DDLLLLUUDDRRUU").reason.evidence
    assert subject == ((0, 0), (1, 0), (2, 0), (2, 1)) and own.run.moves == "DDRR"


def test_chests_left_behind_together_are_one_walk_back():
    moves = (
        "UURRDRRRRDDLLDDRRLLLDLLLLLLULUULLUURRUULLRRRURRRUU"
        "RRRDDDRRRLLDDDDDDLDDDLLLLLLUUULUURRDUUULLUURUUU"
    )
    reason = score(BY_TITLE["Hall of Pillars"], moves).by_cost[0].reason
    own, better, _ = reason.evidence
    assert reason.motif is Motif.TAKE_AS_YOU_PASS
    assert own.run.state.cell == better.run.state.cell and own.run.steps > 5 * better.run.steps


def test_a_ride_that_was_missed_is_drawn():
    _, better, subject = costliest("@....$/>>>>>.", "RRRRR").reason.evidence
    assert subject == tuple((1, column) for column in range(6)) and better.run.moves == "D"


def test_a_nook_is_not_called_the_longest_dead_end():
    reason = costliest("$.@$", "LLRRR").reason
    assert reason.motif is not Motif.END_IN_LONGEST_DEAD_END
    assert reason.advice == [reasons.BetterChest((0, 3), 4, last=(0, 0))]
