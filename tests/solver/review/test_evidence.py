"""The insight is the one that accounts for the cost, and its evidence shows what its words say."""

import re
from random import Random

from game.maze import Level, Run
from game.solver import Motif, score
from game.solver.review import reasons, wording
from tests.support.levels import BY_TITLE
from tests.support.review.runs import played, small_level

PILLARS = (
    "UURRDRRRRDDLLDDRRLLLDLLLLLLULUULLUURRUULLRRRURRRUU"
    "RRRDDDRRRLLDDDDDDLDDDLLLLLLUUULUURRDUUULLUURUUU"
)


def costliest(rows, moves):
    return score(Level(tuple(rows.split("/"))), moves).by_cost[0]


def test_an_exchange_is_two_unbroken_lines_through_the_same_chests():
    random, seen = Random(25), set()
    levels = [small_level(random) for _ in range(100)]
    runs = [played(level, random) for level in levels]
    for run in *runs, Run.of(BY_TITLE["Hall of Pillars"], PILLARS):
        mistakes = score(run.level, run.moves).mistakes
        for mistake in mistakes:
            own, better, _, exchange = mistake.reason.evidence
            if exchange is None:
                continue
            rest, (orange, blue, _) = run.since(mistake.step - 1), exchange
            assert orange == rest.first(orange.steps) and blue == rest.first(0).then(blue.moves)
            assert orange.state == blue.state or (orange.complete and blue.complete)
            for line, way in (own, orange), (better, blue):
                assert "".join(leg.run.moves for leg in line) == way.moves
            bold = [
                sum(leg.run.steps for leg in line if not leg.is_shared) for line in (own, better)
            ]
            saved = orange.steps - blue.steps
            assert bold[0] - bold[1] == saved > 0
            words = wording.exchange(exchange, mistake.cost, wording.PLAYER)
            alone = [saved] if saved < mistake.cost else []
            assert list(map(int, re.findall(r"\d+", words))) == [orange.steps, blue.steps, *alone]
            if "later mistake" in words:
                assert any(other.step >= mistake.step and other != mistake for other in mistakes)
            seen.add((saved == mistake.cost, orange.complete))
    assert seen >= {(True, False), (True, True), (False, True)}


def test_a_dead_end_is_marked_from_its_chest_to_its_mouth():
    subject = costliest("$#$#@/.#.#./.....", "DDLLLLUUDDRRUU").reason.evidence.subject
    assert subject == ((0, 0), (1, 0), (2, 0), (2, 1))


def test_chests_left_behind_together_are_one_walk_back():
    reason = score(BY_TITLE["Hall of Pillars"], PILLARS).by_cost[0].reason
    assert reason.motif is Motif.TAKE_AS_YOU_PASS and reason.evidence.exchange.new_legs <= 6


def test_a_loop_marks_only_cells_that_were_walked_twice():
    rows, moves = "#..$..#/.$#.#$./.##.##./$....../###.###/###@###", "UUUUURRDULLLLDLDD"
    cells = Run.of(Level(tuple(rows.split("/"))), moves).cells
    subject = costliest(rows, moves).reason.evidence.subject
    assert subject and all(cells.count(cell) > 1 for cell in subject)


def test_a_ride_that_was_missed_is_drawn():
    _, (better,), subject, _ = costliest("@....$/>>>>>.", "RRRRR").reason.evidence
    assert subject == tuple((1, column) for column in range(6)) and better.run.moves == "D"


def test_a_nook_is_not_called_the_longest_dead_end():
    reason = costliest("$.@$", "LLRRR").reason
    assert reason.motif is not Motif.END_IN_LONGEST_DEAD_END
    assert reason.advice == [reasons.BetterChest((0, 3), 4, last=(0, 0))]
