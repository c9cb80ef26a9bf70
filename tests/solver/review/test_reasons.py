"""What the review says: its figures against a slow search, and its words in known cases."""

import re
from functools import lru_cache
from itertools import pairwise, permutations

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from benchmarks.mazes import maze
from game.maze import MOVES, OPPOSITE, Level, Run, State, exits, read_level
from game.session.play.coach import Coach
from game.solver import Obstacle, Solver, Unsolvable, finish, review_run, score, solve
from game.solver.plain.engines import SearchEngine
from game.solver.review import reach, wording
from tests.support import slow
from tests.support.paths import ROOT
from tests.support.review.proofreader import Proofreader
from tests.support.review.searches import Searches
from tests.support.slow import SAMPLE, SAMPLE_WORSE, randoms

CAMPAIGN = {path.stem.partition("-")[2]: path for path in ROOT.glob("levels/*/*.maze")}
MOTHER_LODE = "RRRRRRDLDDDDDDDDDDLDRRLLLLLLLLLLDLULURUUUUUURRRDDRDRDULULUURURUDLDLLLLUUUURULL"
any_levels = st.one_of(slow.levels(side=7, chests=5), slow.tiled_levels())


@lru_cache(maxsize=500)
def walks(level, state):
    """The moves of a shortest walk to each cell that takes no key on the way."""
    cell, chests = state
    found, queue = {cell: ""}, [cell]
    for here in queue:
        if here == cell or not (here in chests and level[here].islower()):
            for move, way in MOVES.items():
                there = slow.ride(level.rows, here, way, chests)
                if there and there not in found:
                    found[there] = found[here] + move
                    queue.append(there)
    return found


def distance(level, state, cell):
    return len(walks(level, state)[cell])


def taking(chest, state):
    return State(chest, state.chests - {chest})


@lru_cache(maxsize=500)
def fewest(level, state):
    """The fewest steps that finish. None if there is no way."""
    steps, queue = {state: 0}, [state]
    for here in queue:
        if not here.chests:
            return steps[here]
        for there, _ in exits(level, here).values():
            if there not in steps:
                steps[there] = steps[here] + 1
                queue.append(there)
    return None


def careless(level, random, slips=0.15):
    """A run to chests that are fairly near, with a random step now and then."""
    run = Run.of(level)
    while not run.complete and run.steps < 80:
        ways = walks(level, run.state)
        chests = sorted(run.state.chests & ways.keys())
        if not chests:
            break
        if random.random() < slips:
            run = run.then(random.choice(list(exits(level, run.state))))
        else:
            chest = min(chests, key=lambda chest: len(ways[chest]) * random.uniform(1, 3))
            run = run.while_legal(ways[chest])
    return run


def order_length(run):
    """The steps of a run's order, with each chest reached by a shortest walk that takes no key."""
    starts = [0, *run.pickups.values()]
    legs = zip(starts, run.pickups, strict=False)
    return sum(distance(run.level, run.states[start], chest) for start, chest in legs)


def check_losses(review):
    run, lost = review.run, review.lost
    assert sum(lost.values()) == sum(filter(None, review.wasted))
    assert all(mistake.cost is None or mistake.cost > 0 for mistake in review.mistakes)
    assert review.best.complete
    if run.complete:
        assert lost["order"] == order_length(run) - review.par
        assert lost["path"] == run.steps - order_length(run)
    if rank := finish(review.rank()):
        assert bool(rank.shorter) == bool(lost["order"])


@settings(max_examples=250)
@given(any_levels, randoms)
def test_the_losses_the_rank_and_the_mistakes_agree(level, random):
    assume(fewest(level, Run.of(level).state))
    run = careless(level, random)
    review = score(level, run.moves)
    check_losses(review)
    for mistake in review.mistakes:
        state = run.states[mistake.step - 1]
        better = Run.at(level, state).then(mistake.better)
        assert better.complete and better.steps == fewest(level, state)
        words = mistake.words(mistake.reason)
        for label in words.labels.values():
            assert f" {label}" in f"{words.cause} {words.why} {words.advice}"
        friends = mistake.words(mistake.reason, voice=wording.FRIEND)
        assert not re.search(r"\byou(?!r friend)", f"{friends.why} {friends.advice}".lower())


@pytest.mark.parametrize("seed", range(4))
def test_the_losses_add_up_and_are_hedged_where_par_is_not_proven(seed):
    level = maze("braided", 21, 25, seed)
    good = solve(level, 600).moves
    run = Run.of(level, good[0] + OPPOSITE[good[0]]).while_legal(good)
    review = finish(review_run(Solver(level, [SearchEngine]), run, 0))
    check_losses(review)
    assert not review.proven and review.summary().startswith("Against the best known route")
    assert all(" cost about " in str(mistake) for mistake in review.mistakes)


@settings(max_examples=100)
@given(slow.tiled_levels(), randoms)
def test_distances_and_lost_chests_are_those_of_a_search_of_all_states(level, random):
    start, solver = slow.wander(level, random, 4).state, Solver(level)
    steps, queue, nearest = {start: 0}, [start], {}
    for here in queue:
        nearest.setdefault(here.cell, steps[here])
        for there, _ in exits(level, here).values():
            if there not in steps:
                steps[there] = steps[here] + 1
                queue.append(there)
    for chest in start.chests:
        assert finish(reach.fewest_steps(solver, start, chest)) == nearest.get(chest)
    why = finish(reach.why_stuck(solver, start, Unsolvable([], Obstacle.NO_ORDER)))
    assert why.chests == sorted(start.chests - nearest.keys())


@settings(max_examples=100)
@given(any_levels, randoms)
def test_an_order_is_ranked_among_all_that_finish(level, random):
    run = careless(level, random)
    assume(run.won)

    def steps(order):
        state, total = run.states[0], 0
        for chest in order:
            if chest not in (ways := walks(level, state)):
                return None
            state, total = taking(chest, state), total + len(ways[chest])
        return total

    totals = list(filter(None, map(steps, permutations(level.chests))))
    shorter = sum(total < steps(run.pickups) for total in totals)
    expected = (shorter, len(totals)) if len(totals) > 1 else None
    assert finish(score(level, run.moves).rank()) == expected


@settings(max_examples=100)
@given(any_levels)
def test_nearest_first_always_takes_a_nearest_chest(level):
    assume(fewest(level, Run.of(level).state))
    run = finish(score(level, "").nearest_first())
    for start, end in pairwise([0, *run.pickups.values()]):
        ways = walks(level, run.states[start])
        assert end - start == min(len(ways[c]) for c in run.states[start].chests & ways.keys())
    assert not run.state.chests & walks(level, run.state).keys()


def said(level, moves):
    told = []
    for mistake in score(level, moves).mistakes:
        cause, why, advice, _ = mistake.words(mistake.reason)
        told.append(f"{mistake.kind}: {cause}. {why} {advice}")
    return told


@pytest.mark.parametrize(
    ("rows", "moves", "words"),
    [
        (
            SAMPLE.rows,
            SAMPLE_WORSE,
            "order: taking chest A before chest B. Chest A is in the longest remaining dead end, "
            "and you walked in and out again. Take chest B next and end at chest A: you can "
            "finish in 12 steps in all.",
        ),
        (
            ["..@.$"],
            "LLRRRR",
            "path: going left and coming back. You were 2 steps from chest A, and took 6 "
            "to get there. Go right here: you can finish in 2 steps in all.",
        ),
        (["@...$"], "RRLRRR", "path: turning back. You were 2 steps from chest A, and took 4 "),
        (["@.$", ".#.", "..."], "DDRRUU", "path: going down, the long way round,"),
        (["1@...$1"], "RRRR", "A better way goes through tunnel 1, and you did not."),
        (["a@..A$"], "RRLLLRRRRR", "You came to gate A while it was shut, with key A still to"),
        (["$.@>.$"], "R", "stuck: going right. After that move, John cannot reach chest A."),
    ],
)
def test_a_mistake_in_words(rows, moves, words):
    (told,) = said(Level(tuple(rows)), moves)
    assert words in told


def test_the_only_way_to_a_chest_is_not_called_the_long_way():
    first, second = said(SAMPLE, "DDLLLLUDUUDDRRUU")
    assert first.startswith("order: taking chest A before chest B.")
    assert second.startswith("path: turning back.")


@pytest.mark.parametrize(
    ("level", "moves"),
    [(read_level(CAMPAIGN["mother-lode"]), MOTHER_LODE), (Level(("$$@$.$",)), "RRRLLLLL")],
    ids=["mother lode", "equally near"],
)
def test_the_chests_are_named_and_none_is_called_near(level, moves):
    mistakes = score(level, moves).mistakes
    assert any(mistake.cause.startswith("taking chest") for mistake in mistakes)
    assert not any("near" in str(mistake) for mistake in mistakes)


def test_a_label_is_never_a_gates_letter():
    (mistake,) = score(Level(("$.@$.aA",)), "RRRLLLLL").mistakes
    assert sorted(mistake.words(mistake.reason).labels.values())[-2:] == ["B", "C"]


def test_chests_are_lettered_from_a_as_they_come_up():
    level = read_level(CAMPAIGN["tulip"])
    for mistake in score(level, "UUUUURRDULLLLLUUUDDDRRRDDDDDLLULULRDRDRRRRURUR").mistakes:
        assert "".join(mistake.words(mistake.reason).labels.values()) in ("A", "AB", "ABC")


def level_called(name):
    return read_level(CAMPAIGN[name]) if name in CAMPAIGN else Level(tuple(name.split("/")))


@pytest.mark.parametrize(
    ("name", "moves", "untrue"),
    [
        ("$$$/$^@", "LLRRLLD", "never .* current"),
        ("two-ferries", "LDDRLLULUURURRUURRURUU", "never .* current"),
        ("skeleton-key", "URRRUULRRUULULLLDDDLLLLUURUR", "never .* gate A"),
        ("relay", "LUDURLRDLLLLLLLLRLLURRRRLLLLDUUU", "never .* tunnel 2"),
        ("$$0/#0@/~$.", "LLLRRD", "track"),
        (".$~./.a~./~.$~/#..A/@$~#/.#~#", "RUULUURDDR", "3 steps from chest B"),
    ],
)
def test_nothing_is_said_that_the_whole_run_belies(name, moves, untrue):
    told = said(level_called(name), moves)
    assert told and not any(re.search(untrue, words) for words in told)


@pytest.mark.parametrize(
    ("name", "moves", "footwork"),
    [
        ("$.@.$", "RLLLRRRR", 2),
        ("three-doors", "DDLLLLRRUUDDLLUU", 4),
        ("ice-skate", "RRRRLRRRRUULLLULLUUULLLLDDDDDDRRDDDLL", 2),
    ],
)
def test_an_order_that_makes_par_is_never_blamed(name, moves, footwork):
    review = score(level_called(name), moves)
    assert review.lost == {"order": 0, "path": footwork}
    assert {mistake.kind for mistake in review.mistakes} == {"path"}
    assert finish(review.rank()).shorter == 0


def test_an_order_that_ranks_second_has_lost_steps():
    review = score(level_called("the-waltz"), "LURRLRDLURULRDLULRURUDR")
    assert finish(review.rank()).shorter == 1 and review.lost["order"] > 0


def test_two_chests_are_not_blamed_if_a_best_route_takes_them_in_that_order():
    first, *_ = said(level_called("A~1@~/Aa~1B/22$b~"), "DDULURD")
    assert first.startswith("order: taking chest C next.")


def test_a_move_that_brings_a_chest_nearer_is_not_said_to_leave_it_far():
    level, reader = level_called("#.~~a/.1#.$/~$.A~/$.1@./.~A#~"), Proofreader()
    reader.read_review(score(level, "LLDRRLRRRUULRLDLU"), Searches(level))
    assert reader.seen and reader.false == []


def test_a_total_is_said_to_count_the_whole_run():
    (told,) = said(Level(("@...$",)), "RRLRRR")
    assert told.endswith("Go right here: you can finish in 4 steps in all.")


def test_a_run_that_is_not_complete_has_no_verdict_on_its_order():
    assert score(SAMPLE, "DU").summary() == "So far you lost 2 steps."


def test_being_stuck_crosses_out_the_chest_that_is_lost():
    level = level_called("water-gate")
    coach = Coach(level)
    finish(coach.find_par())
    finish(coach.advise(Run.of(level, "DRULL")))
    assert coach.stuck and coach.crossed_out == [(4, 5)]
    assert "John cannot reach chest B." in said(level, "DRULL")[-1]


def test_only_the_first_few_chests_out_of_reach_are_listed():
    with pytest.raises(Unsolvable, match=r"40 chests, at .*column 7; and 35 more$"):
        solve(Level(("@#" + "$" * 40,)))


@pytest.mark.parametrize(
    ("name", "moves", "mistakes"),
    [
        ("three-doors", "DDLLLLRRUUDDLLUU", [("going left and coming back", 4)]),
        ("@...$", "RLRLRLRRRR", [("turning back", 6)]),
        ("@....$", "RLRRRRLRR", [("turning back", 2), ("turning back", 2)]),
        (
            "$.@$$$.....$",
            "RRRLLLLLRRRRRRRRRRR",
            [("taking other chests before chest A", 6)],
        ),
    ],
)
def test_steps_in_a_row_with_one_cause_are_one_mistake(name, moves, mistakes):
    found = score(level_called(name), moves).mistakes
    assert [(each.words(each.reason).cause, each.cost) for each in found] == mistakes


def test_mistakes_by_cost_begin_with_getting_stuck():
    review = score(Level(("$..@...>.$",)), "LRLLRRRRRR")
    costs = [mistake.cost for mistake in review.by_cost]
    assert costs[0] is None and costs[1:] == sorted(costs[1:], reverse=True)
    review = score(Level(("@.......$",)), "RLRRRRRLLRRRRR")
    assert [(mistake.step, mistake.cost) for mistake in review.by_cost] == [(8, 4), (2, 2)]
