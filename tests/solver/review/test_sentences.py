"""Every sentence of a review is true of the whole run, as a player reads it."""

from math import inf
from random import Random

import pytest

from game.maze import Level, Run
from game.solver import Solver, finish, review_run, score
from tests.support.claims import CLAIMS, Facts
from tests.support.memory import CAMPAIGN
from tests.support.proofreader import Proofreader
from tests.support.runs import played, small_level
from tests.support.searches import Searches

CAMPAIGN_LEVELS = {entry.level.title: entry.level for entry in CAMPAIGN.entries}
SMALL_LEVELS = [
    level for level in CAMPAIGN_LEVELS.values() if len(level.chests) <= 5 and len(level.cells) < 100
]


def level_of(text):
    return CAMPAIGN_LEVELS.get(text) or Level(tuple(text.split("/")))


def read_runs(reader, searches, random, count):
    """A fifth of the reviews are given no time, which leaves many of their figures unproven."""
    solver = Solver(searches.level)
    finish(solver.plan(solver.start))
    for _ in range(count):
        run = played(searches, random)
        is_hurried = random.random() < 0.2
        review = (
            score(run.level, run.moves, 0) if is_hurried else finish(review_run(solver, run, inf))
        )
        reader.read_review(review, searches, random.random() < 0.25, random.random() < 0.5)


def proofread(seed, levels, runs_each):
    reader, random = Proofreader(), Random(seed)
    for index in range(levels):
        read_runs(reader, small_level(random, has_trap=index % 3 == 0), random, runs_each)
    for level in SMALL_LEVELS:
        read_runs(reader, Searches(level), random, runs_each)
    return reader


def test_every_sentence_comes_up_and_is_true():
    reader = proofread(seed=0, levels=300, runs_each=12)
    assert reader.false == []
    assert set(CLAIMS) - set(reader.seen) == set()


def false_among(text, level, moves, step=None, better="", labels=None):
    searches, reader = Searches(level_of(level)), Proofreader()
    run, par = Run.of(searches.level, moves), searches.left(searches.start)
    reader.read(text, Facts(searches, run, par, True, step, better), labels)
    return [false[0] for false in reader.false]


@pytest.mark.parametrize(
    "false",
    [
        "You lost 2 steps to the order of the chests, none to footwork.",
        "You lost 3 steps to footwork, none to the order of the chests.",
        "Your order ranks 2nd of 2.",
        "Always taking the nearest chest can take 7 steps.",
        "Go right here: you can finish in 5 steps in all.",
        "Go left here: you can finish in 6 steps in all.",
        "You did well.",
    ],
)
def test_a_doctored_or_unknown_sentence_is_caught(false):
    true = "Go right here: you can finish in 6 steps in all."
    assert false_among(f"{true} {false}", "$.@.$", "RLLLRRRR", 2, "RLLLL") == [false]


def test_a_current_that_was_ridden_before_the_mistake_is_caught():
    text = "You never entered the current; the best route from here does, on the way to chest A."
    labels = {(1, 1): "", (0, 2): "A"}
    assert false_among(text, "$$$/$^@", "LLRRLLD", 3, "DRR", labels) == [text]


def test_blame_for_the_best_order_is_caught():
    text, labels = "taking chest B before chest A", {(0, 0): "A", (0, 2): "B"}
    assert false_among(text, "Three Doors", "DDLLLLRRUUDDLLUU", 7, "UUDDRRUU", labels) == [text]


def test_a_distance_that_ignores_a_way_over_a_key_is_caught():
    text, level = "You were 3 steps from chest B, and took 4.", ".$~./.a~./~.$~/#..A/@$~#/.#~#"
    assert false_among(text, level, "RUULUURDDR", 4, "", {(0, 1): "B"}) == [text]
