"""The first try at a level: what ends it, and what a merge makes of two."""

import json
from itertools import count

import pytest

from game.maze import Result
from game.session.modes import Playtest, Standalone
from game.session.play.game import Game
from game.session.star_totals import StarTotals
from game.session.store import exports, progress
from game.session.store.first_try import has_medal
from game.session.store.progress import grid_key
from game.solver import Plan, finish
from tests.support.memory import BEST, Memory
from tests.support.slow import SAMPLE, SAMPLE_BEST, SAMPLE_WORSE

START, REST = SAMPLE_BEST[:4], SAMPLE_BEST[4:]


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    monkeypatch.setattr(progress, "now", count(1).__next__)


def play(storage, moves=""):
    game = Game(storage.tab(), Standalone(SAMPLE))
    game.walk(moves)
    return game


def medal(storage):
    totals = StarTotals(storage.tab())
    totals.look_up([SAMPLE])
    finish(totals.rate([SAMPLE]))
    return totals.has_medal(SAMPLE)


def exported(storage):
    return exports.export(storage.tab().records)


def exchange(one, other):
    """Whether each has the medal, after importing what the other had."""
    for storage, export in (one, exported(other)), (other, exported(one)):
        storage.tab().import_progress(export)
    return medal(one), medal(other)


def test_a_first_try_goes_on_after_a_reload_and_in_a_second_tab(storage):
    first = play(storage)
    first.restart()  # of nothing
    first.walk(START)
    play(storage, REST[:2])
    first.walk(REST[2:])
    assert medal(storage)


@pytest.mark.parametrize("action", [Game.undo, Game.restart, Game.note_help])
def test_a_step_taken_back_or_help_in_any_tab_ends_it(storage, action):
    game = play(storage, START)
    action(play(storage))
    game.sync()
    game.walk(SAMPLE_BEST[game.run.steps :])
    assert game.run.won
    assert not medal(storage)


def test_help_before_the_first_step_ends_it_despite_a_restart(storage):
    game = play(storage)
    game.note_help()
    game.restart()
    game.walk(SAMPLE_BEST)
    assert not medal(storage)


def test_par_after_a_longer_win_is_no_first_try(storage):
    play(storage, SAMPLE_WORSE)
    play(storage, SAMPLE_BEST)
    assert not medal(storage)


def test_a_medal_is_kept_but_a_repeat_is_not_called_a_first_try(storage):
    game = play(storage, SAMPLE_BEST)
    game.note_help()
    assert game.mode.is_first_try(game.session, game.attempt.result)
    assert not Playtest(SAMPLE).is_first_try(game.session, game.attempt.result)
    again = play(storage, SAMPLE_BEST)
    assert not again.mode.is_first_try(again.session, again.attempt.result)
    assert medal(storage)


def test_a_par_that_is_not_proven_wins_no_medal():
    assert has_medal(BEST, Plan((), BEST.steps, BEST.steps))
    assert not has_medal(BEST, Plan((), BEST.steps, BEST.steps - 2))


@pytest.mark.parametrize("moves", ["", START, SAMPLE_BEST])
def test_a_run_from_an_earlier_release_leaves_no_first_try_on_either_device(storage, moves):
    storage.texts[f"run/{grid_key(SAMPLE)}"] = json.dumps({"version": 1, "moves": moves})
    other = Memory()
    play(other, SAMPLE_BEST)
    assert exchange(storage, other) == (False, False)
    play(storage, REST if moves == START else SAMPLE_BEST)
    assert not medal(storage)


def test_a_result_with_no_run_leaves_no_first_try(storage):
    storage.tab().progress.finish(Result(BEST))
    play(storage, SAMPLE_BEST)
    assert not medal(storage)


def test_a_medal_survives_a_merge_with_later_play_or_its_own_past(storage):
    game, other = play(storage, START), Memory()
    halfway = exported(storage)
    game.walk(REST)
    play(other, SAMPLE_WORSE)
    storage.tab().import_progress(halfway)
    assert exchange(storage, other) == (True, True)


@pytest.mark.parametrize("before_the_start", [True, False])
def test_play_elsewhere_before_the_win_undoes_a_medal(storage, before_the_start):
    game, other = play(storage, "" if before_the_start else START), Memory()
    play(other, SAMPLE_WORSE)
    game.walk(SAMPLE_BEST[game.run.steps :])
    assert exchange(storage, other) == (False, False)


def test_a_first_try_can_be_finished_on_another_device(storage):
    other = Memory()
    play(storage, START)
    exchange(storage, other)
    play(other, REST)
    assert exchange(storage, other) == (True, True)
