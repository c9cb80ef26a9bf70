"""An exchange is two real ways to the same chests, and its extra steps are all that differs."""

from collections import Counter
from itertools import chain
from random import Random

import pytest

from game.maze import Level, Run, exits
from game.solver import finish, score
from game.solver.review import wording
from game.solver.review.exchanges import exchange_of_path, until_they_meet
from game.solver.review.ways import links
from tests.support.levels import BY_TITLE
from tests.support.review.claims import ground
from tests.support.review.runs import PILLARS, played, small_level


def runs_of(rows, *moves):
    level = Level(tuple(rows.split("/")))
    return [Run.of(level, each) for each in moves]


@pytest.fixture(scope="module")
def exchanges():
    """Each mistake that has an exchange, with the run from its fork."""
    random = Random(25)
    runs = [played(small_level(random), random) for _ in range(100)]
    found = [
        (mistake, run.since(mistake.step - 1), ways)
        for run in (*runs, Run.of(BY_TITLE["Hall of Pillars"], PILLARS))
        for mistake in score(run.level, run.moves).mistakes
        if (ways := mistake.reason.evidence.exchange)
    ]
    assert {mistake.kind for mistake, _, _ in found} == {"order", "path"}
    return found


def test_both_ways_are_walked_from_the_fork_and_take_the_same_chests(exchanges):
    for mistake, rest, ways in exchanges:
        own, shorter = ways.own.run, ways.shorter.run
        assert own == rest.first(own.steps) and shorter == rest.first(0).then(shorter.moves)
        assert own.state.chests == shorter.state.chests and ways.saved > 0
        assert ways.wanted == next(iter(rest.first(0).then(mistake.better).pickups))


def test_the_thin_arrows_are_each_way_unbroken(exchanges):
    for mistake, _, ways in exchanges:
        for line, way in zip(mistake.reason.evidence[:2], ways, strict=True):
            assert "".join(each.run.moves for each in line if each.is_thin) == way.run.moves


def test_the_extra_steps_are_the_same_ground_wherever_they_are_sought_first(exchanges):
    random = Random(25)
    for _, _, ways in exchanges:
        for way, other in ways, ways[::-1]:
            first = range(*sorted(random.choices(range(way.run.steps + 1), k=2)))
            extra, spans = ground(way.run) - ground(other.run), way.all_extra(first)
            assert sum(map(ground, map(way.part, spans)), Counter()) == extra
            assert len(set(chain(*spans))) == way.extra_steps == extra.total()
            within = sum(step in first for step in chain(*spans))
            assert within == way.count_in(first) == (ground(way.part(first)) & extra).total()


def test_a_tunnel_taken_the_other_way_is_the_same_ground():
    there, back = runs_of("@1#1.$", "RR", "RRLL")
    assert set(links(back)) == set(links(there))


def shortest_walks(run, steps):
    """Every way on from a run that finishes in so many steps."""
    if not steps:
        return [run] if run.complete else []
    onward = exits(run.level, run.state)
    return [walk for move in onward for walk in shortest_walks(run.then(move), steps - 1)]


def test_the_shorter_way_keeps_to_johns_ground_as_far_as_any_shortest_walk_does():
    random, (start,) = Random(25), runs_of("@.../.#../..../...$", "")
    best = shortest_walks(start, 6)
    for own in random.sample(shortest_walks(start, 8), 30):
        given = random.choice(best)
        ways = finish(exchange_of_path(own, given))
        alike = [walk for walk in best if walk.moves[0] == given.moves[0]]
        assert ways.shorter.run in alike
        fewest = min((ground(walk) - ground(own)).total() for walk in alike)
        assert ways.shorter.extra_steps == fewest


@pytest.mark.parametrize(
    ("rows", "own", "shorter", "steps"),
    [
        ("$.@$.$.$", "RLLLRRRRRRR", "LLRRRRRRR", (9, 7)),
        ("$..@$/.###./..$..", "LLLRRRRDDLL", "RLLLLDDRR", (7, 5)),
        ("$.@..$", "RRRLLLLL", "LLRRRRR", (8, 7)),
    ],
    ids=["at a chest", "where the rest is as long", "never"],
)
def test_where_two_ways_meet(rows, own, shorter, steps):
    assert tuple(run.steps for run in until_they_meet(*runs_of(rows, own, shorter))) == steps


def test_a_repair_stands_in_for_a_best_route_that_is_nothing_like_the_run():
    review = score(BY_TITLE["Hall of Pillars"], PILLARS)
    mistake = review.by_cost[0]
    best_saves = review.run.steps - (mistake.step - 1) - len(mistake.better)
    assert not mistake.reason.is_of_best
    assert mistake.cost / 2 <= mistake.reason.evidence.exchange.saved < best_saves


GOLD_BARS = (
    "URDRRRULLULLRRRRRRRRRRDLLLLDRRRRRRURDRRRUULDLULLRRUUULDLLURURRLLLLDDLUULLDDLLUURUURRUURDDR"
    "UULLLDLUDDDDDLLLURDDLLUU"
)


def test_ways_that_cannot_be_drawn_still_have_their_totals_set_against_the_cost():
    mistake = score(BY_TITLE["Gold Bars"], GOLD_BARS).by_cost[0]
    (walks,) = mistake.reason.why
    assert mistake.reason.evidence.exchange is None
    assert (sum(walks.own) - sum(walks.better), mistake.cost) == (6, 4)
    said = wording.sums(mistake.reason, mistake.cost)
    assert said == "This change saves 6: the 4 lost here, and 2 lost later."
