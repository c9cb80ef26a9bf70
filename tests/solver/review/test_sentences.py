"""Every sentence of a review is true of the whole run, as a player reads it."""

import re
from math import inf
from random import Random

import pytest

from game.maze import Level, Run, counted, stars
from game.session.play.coach import Coach
from game.solver import Motif, Solver, Unsolvable, finish, review_run, score
from tests.support.commands import run_in_process
from tests.support.levels import BY_TITLE, RELEASE_1_1
from tests.support.review.claims import CLAIMS, Facts
from tests.support.review.proofreader import Proofreader
from tests.support.review.runs import PILLARS, any_level, played, small_level
from tests.support.review.searches import Searches

# A fixed list, so that the seeded runs stay the same when the campaign changes.
LEVELS = [BY_TITLE[case["title"]] for case in RELEASE_1_1]
SMALL_LEVELS = [level for level in LEVELS if len(level.chests) <= 5 and len(level.cells) < 100]

# For what comes up too seldom by chance.
UNWINNABLE = ["$<@>$", "a$<>/^#../..@./~.._/..A~/A$#$"]
RARE = [
    (".~~..#/~.BA~~/.b~A~./.~$@.~/#.~~~a", "DLURDDR"),
    ("$#.~1/~$.~$/~~#~1/$~~~#/~$@~~", "LLURURULLDLUU"),
    (".....>./#.><>_#/>#.#.#</..1.__./$1..>.</..@#$._", "UDLLURRRDUDL"),
    ("Hall of Pillars", PILLARS),
]
HURRIED = [
    (".._#..#./#B#..a#./..b2<.#./>._<$A#./1#A..<#./1..#2@>.", "R"),
    (".$~.~../~A~~@~#/~$~~.~./#.~~.#~/~~.#~a~", "D"),
    ("~@1.~~/.~~.~./..~~~$/1~#~.~/..#$.~", "LDRLRDURD"),
]


def level_of(text):
    return BY_TITLE.get(text) or Level(tuple(text.split("/")))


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


def read_refusal(reader, searches):
    """Reads what is said of a level, if it cannot be won."""
    try:
        score(searches.level, "")
    except Unsolvable as why:
        reader.read(f"{why}.", Facts(searches, Run.of(searches.level), None, proven=True))


def proofread(seed, levels, runs_each):
    reader, random = Proofreader(), Random(seed)
    for index in range(levels):
        read_runs(reader, small_level(random, has_trap=index % 3 == 0), random, runs_each)
        for _ in range(3):
            read_refusal(reader, any_level(random))
    for level in SMALL_LEVELS:
        read_runs(reader, Searches(level), random, runs_each)
    return reader


def test_every_sentence_comes_up_and_is_true():
    reader = proofread(seed=0, levels=200, runs_each=12)
    for level in UNWINNABLE:
        read_refusal(reader, Searches(level_of(level)))
    for level, moves in HURRIED:
        reader.read_review(score(level_of(level), moves, 0), Searches(level_of(level)))
    for level, moves in RARE:
        review, searches = score(level_of(level), moves), Searches(level_of(level))
        reader.read_mistakes(review, searches)
    assert reader.false == []
    assert set(CLAIMS) - set(reader.seen) == set()


def test_the_lines_that_only_the_command_prints_are_true(tmp_path):
    random, outcomes = Random(0), set()
    for _ in range(20):
        searches = small_level(random, has_trap=True)
        run, par = played(searches, random), searches.left(searches.start)
        (tmp_path / "level.maze").write_text("\n".join(run.level.rows))
        text = run_in_process(tmp_path, "score", "level.maze", run.moves).stdout
        standing = "stuck" if searches.left(run.state) == inf else "not finished"
        outcome = f"{standing}, {counted(len(run.state.chests), 'chest')} to go"
        if run.complete:
            standing, outcome = "won", counted(stars(run.steps, par), "star")
        outcomes.add(standing)
        assert text.startswith(f"{counted(run.steps, 'step')}, par {par}: {outcome}\n")
        routes = re.findall(r"The best route from (?:there|before it): (\w+)", text)
        for step, moves in zip(re.findall(r"^Step (\d+)", text, re.M), routes, strict=True):
            state = run.states[int(step) - 1]
            assert Run.at(run.level, state).then(moves).complete
            assert len(moves) == searches.left(state)
    assert outcomes == {"won", "stuck", "not finished"}


def test_being_stuck_crosses_out_the_chests_that_are_out_of_reach():
    random, checked = Random(0), 0
    for searches in map(Searches, SMALL_LEVELS):
        for run in (played(searches, random) for _ in range(50)):
            if lost := searches.unreachable(run.state):
                coach = Coach(run.level)
                finish(coach.find_par())
                finish(coach.advise(run))
                assert set(coach.crossed_out) == lost
                checked += 1
    assert checked >= 10


def false_among(text, level, moves, step=None, better="", labels=None):
    searches, reader = Searches(level_of(level)), Proofreader()
    run, par = Run.of(searches.level, moves), searches.left(searches.start)
    reader.read(text, Facts(searches, run, par, True, step, better), labels)
    assert reader.seen, "the text must be refused for its claim, and not only for its words"
    return [false[0] for false in reader.false]


@pytest.mark.parametrize(
    "false",
    [
        "You lost 2 steps to the order of the chests.",
        "You lost 3 steps to footwork.",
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


def test_a_ride_that_the_player_made_too_is_caught():
    text = "A better way rides the current, 3 cells in one step, and you did not."
    assert false_among(text, ".@>>$", "LRR", 1, "R", {(0, 2): ""}) == [text]


@pytest.mark.parametrize("motif", sorted(set(Motif) - {Motif.SHORTEST_WALK}))
def test_a_motif_that_is_not_at_work_is_caught(motif):
    assert false_among(motif.sentence, "..@.$", "LLRRRR", 1, "RR") == [motif.sentence]


def test_blame_for_the_best_order_is_caught():
    text, labels = "taking chest B before chest A", {(0, 0): "A", (0, 2): "B"}
    assert false_among(text, "Three Doors", "DDLLLLRRUUDDLLUU", 7, "UUDDRRUU", labels) == [text]


def test_a_distance_that_ignores_a_way_over_a_key_is_caught():
    text, level = (
        "You were 3 steps from chest B, and took 4 to get there.",
        ".$~./.a~./~.$~/#..A/@$~#/.#~#",
    )
    assert false_among(text, level, "RUULUURDDR", 4, "", {(0, 1): "B"}) == [text]
