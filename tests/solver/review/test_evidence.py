"""The insight is the one that accounts for the cost, and its evidence shows what its words say."""

import re
from itertools import pairwise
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


def legs(run):
    spans = pairwise((0, *run.pickups.values()))
    return [run.first(end).since(start) for start, end in spans]


def link(leg):
    return frozenset({leg.states[0].cell, leg.state.cell}), leg.steps


def test_an_exchange_adds_up_and_leaves_one_route_through_every_chest():
    random, seen = Random(25), set()
    levels = [small_level(random) for _ in range(100)]
    runs = [played(level, random) for level in levels]
    for run in *runs, Run.of(BY_TITLE["Hall of Pillars"], PILLARS):
        for mistake in score(run.level, run.moves).mistakes:
            own, better, _, exchange = mistake.reason.evidence
            if exchange is None:
                continue
            rest, chests = run.since(mistake.step - 1), len(run.level.chests)
            orange, blue = (sum(int(s.caption.split()[0]) for s in side) for side in (own, better))
            words = wording.exchange(exchange, mistake.cost, wording.PLAYER)
            figures = list(map(int, re.findall(r"\d+", words)))
            saved = [] if orange - blue == mistake.cost else [orange - blue]
            assert figures == [orange, blue, *saved] and orange > blue
            assert len(own) == len(better) and (chests <= 4 or len(better) < chests)
            assert words.startswith("Your") == exchange.was_walked
            if walk := wording.long_walk(exchange, wording.PLAYER):
                assert f" {max(s.run.steps for s in own[1:])} steps" in walk
                assert max(s.run.steps for s in own[1:]) > max(s.run.steps for s in better)
            seen.add((exchange.was_walked, bool(saved)))
            if not exchange.was_walked:
                continue
            assert all(stretch.run in legs(rest) for stretch in own)
            links = {link(leg) for leg in legs(rest)} - {link(stretch.run) for stretch in own}
            links |= {link(stretch.run) for stretch in better}
            assert sum(steps for _, steps in links) == rest.steps - orange + blue
            here, visited = rest.states[0].cell, set()
            while links:
                (onward,) = (each for each in links if here in each[0])
                links.remove(onward)
                (here,) = onward[0] - {here}
                visited.add(here)
            assert visited == rest.states[0].chests and here == exchange.last
    assert seen >= {(True, False), (True, True), (False, False)}


def test_a_dead_end_is_marked_from_its_chest_to_its_mouth():
    subject = costliest("$#$#@/.#.#./.....", "DDLLLLUUDDRRUU").reason.evidence.subject
    assert subject == ((0, 0), (1, 0), (2, 0), (2, 1))


def test_chests_left_behind_together_are_one_walk_back():
    reason = score(BY_TITLE["Hall of Pillars"], PILLARS).by_cost[0].reason
    assert reason.motif is Motif.TAKE_AS_YOU_PASS and len(reason.evidence.better) <= 3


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
