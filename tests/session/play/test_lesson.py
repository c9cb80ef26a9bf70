"""Each sentence that the review screen adds is true, by exhaustive search on small levels."""

import re
from collections import Counter
from dataclasses import replace
from functools import partial
from math import inf
from random import Random

from game.design.analysis.traps import walked
from game.design.analysis.walks import Walks
from game.design.difficulty import Rater
from game.maze import Level, Run
from game.session.play import lesson
from game.session.play.avoided_trap import find_avoided_trap
from game.session.play.differences import MOST_STRETCHES, differences
from game.session.play.replay import Replay
from game.solver import Solver, finish, score, solve
from tests.support.review.runs import played, small_level


def misses(count):
    """Replays of complete runs that miss par, each with the searches of its level."""
    random = Random(25)
    while count:
        searches = small_level(random)
        run = played(searches, random)
        if run.complete and run.steps > searches.left(searches.start):
            count -= 1
            yield Replay(score(run.level, run.moves), on_help=print), searches


def test_the_caption_counts_the_mistakes_from_the_costliest():
    captions = Counter()
    for replay, _ in misses(40):
        costs = sorted((mistake.cost for mistake in replay.review.mistakes), reverse=True)
        for index, cost in enumerate(costs):
            finish(replay.explain())
            said = lesson.of_own_run(replay)
            numbered = f"Lesson {index + 1} of {len(costs)}"
            assert said.caption == (numbered if len(costs) > 1 else "The lesson")
            assert re.search(rf"cost {cost} steps?\.$", said.heading)
            assert said.motif is replay.mistake.reason.motif and not said.why and not said.advice
            assert all(f"chest {label}" in said.heading for label in said.labels.values() if label)
            captions[said.caption.split()[1]] += 1
            replay.turn_to(index + 1)
    assert captions.keys() >= {"lesson", "1", "2"}


def test_why_is_help_just_where_it_shows_a_way_to_finish_and_says_so_first():
    seen = Counter()
    for missed, _ in misses(40):
        helped = []
        replay = Replay(missed.review, partial(helped.append, True))
        replay.toggle_why()  # before the reason is known
        finish(replay.explain())
        warned = lesson.WHY_IS_HELP in lesson.of_own_run(replay).remark
        assert replay.shows_why != warned and not helped
        if warned:
            replay.toggle_why()
        exchange = lesson.exchange_on_show(replay)
        assert replay.shows_why
        assert warned == bool(helped) == bool(exchange and exchange.shorter.run.complete)
        seen[warned] += 1
    assert len(seen) == 2


def test_try_again_goes_to_the_last_step_up_to_here_from_which_par_can_be_reached():
    for replay, searches in misses(40):
        states, par = replay.review.run.states, searches.left(searches.start)
        last_at_par = max(i for i, state in enumerate(states) if i + searches.left(state) == par)
        for step in range(len(states)):
            replay.seek(step)
            remark, label = lesson.of_own_run(replay).remark, lesson.retry_label(replay)
            assert replay.retry_step == min(step, last_at_par)
            lost = f"Par was lost at step {last_at_par + 1}"
            if step > last_at_par:
                assert remark == f"{lost}, so a retry goes back there."
                assert label == f"Try again from step {last_at_par + 1}"
            else:
                assert remark in ("", f"{lost}.") and label == "Try again from here"
        unproven = Replay(replace(replay.review, proven=False), print)
        unproven.seek(len(states))
        assert lesson.of_own_run(unproven).remark.startswith(
            f"Your first mistake was at step {last_at_par + 1},"
        )


def test_the_first_screen_shows_nothing_of_the_better_way_and_why_adds_its_sums():
    compared = 0
    for replay, _ in misses(40):
        finish(replay.explain())
        evidence = lesson.reason_on_show(replay).evidence
        assert not evidence.better and not evidence.exchange and not lesson.of_own_run(replay).sums
        replay.toggle_why()
        is_compared = lesson.exchange_on_show(replay) is not None
        assert ("bold" in lesson.of_own_run(replay).sums) == is_compared
        replay.toggle_best()
        assert not lesson.of_own_run(replay).sums
        compared += is_compared
    assert compared


def test_the_arrows_start_where_the_plans_part_and_are_few():
    for replay, _ in misses(40):
        for index in range(len(replay.mistakes)):
            replay.turn_to(index)
            finish(replay.find_best())
            plans = replay.review.run.since(replay.fork), replay.best.since(replay.fork)
            for plan, stretches in zip(plans, differences(*plans), strict=True):
                assert 1 <= len(stretches) <= MOST_STRETCHES
                assert stretches[0] == plan.first(stretches[0].steps)
                assert all(
                    each == plan.since(plan.states.index(each.states[0])).first(each.steps)
                    for each in stretches
                )


def test_a_leg_that_both_plans_walk_is_no_arrow_whichever_way_they_walk_it():
    level = Level(("$.$.@.$",))
    own, best = differences(Run.of(level, "LLLLRRRRRR"), Run.of(level, "RRLLLLLL"))
    assert [run.moves for run in own] == ["LL", "RRRRRR"]
    assert [run.moves for run in best] == ["RR", "LLLL"]


def test_on_a_dense_level_each_plan_is_one_arrow():
    level = Level(("$$$", "@$$"))
    plans = Run.of(level, "RULRRD"), Run.of(level, "URRDL")
    assert [run.moves for run in differences(*plans)[0]] == ["R", "U", "RR"]
    assert [run.moves for run in differences(*plans, dense=True)[0]] == ["RULRRD"]


def test_the_trap_is_the_model_players_commonest_miss():
    random, outcomes = Random(25), set()
    for number in range(14):
        searches = small_level(random, has_trap=number % 2 == 0)
        level, par = searches.level, searches.left(searches.start)
        trap = finish(find_avoided_trap(score(level, solve(level).moves)))
        rater, walks = Rater(Solver(level)), Walks(level)
        finish(rater.rate())
        missed = Counter()
        for legs, players in Counter(each.legs for each in rater.playthroughs).items():
            if (run := finish(walked(level, walks, legs))).steps != par or not run.complete:
                missed[tuple(run.pickups), run.steps if run.complete else None] += players
        if trap is None:
            assert not missed
            outcomes.add("none")
            continue
        run = trap.review.run
        fell = missed[tuple(run.pickups), run.steps if run.complete else None]
        assert fell == max(missed.values())
        remark = lesson.of_trap(Replay(trap.review, print), trap).remark
        count, outcome = remark.split(" model players fell for it, and ")
        assert count == f"{fell} of {len(rater.playthroughs)}"
        if searches.left(run.state) == inf:
            assert outcome == "got stuck."
        else:
            assert re.fullmatch(rf"took {run.steps - par} steps? more than you\.", outcome)
        outcomes.add(outcome.split()[0])
    assert outcomes == {"none", "got", "took"}
