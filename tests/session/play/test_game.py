"""A level in play, with no screen."""

import pytest

from game.maze import Level, Result, Run
from game.session.attempt import Attempt, Snapshot
from game.session.editor.editing import Editing
from game.session.modes import Standalone
from game.session.play.game import Game
from game.session.play.help import Help
from game.session.store.settings import Setting
from game.solver import finish
from tests.support.memory import FIRST, HALL, reloaded, settle
from tests.support.slow import SAMPLE, SAMPLE_BEST, SAMPLE_WORSE


def test_undo_takes_back_one_action_and_redo_repeats_it():
    attempt = Attempt(SAMPLE, Snapshot())
    attempt.walk("D")
    attempt.walk("DLL")
    attempt.undo()
    assert attempt.run.moves == "D"
    attempt.undo()
    attempt.undo()
    attempt.redo()
    attempt.redo()
    assert attempt.run.moves == "DDLL" and not attempt.can_redo


def test_undoing_a_restart_brings_back_the_mark_of_help():
    attempt = Attempt(SAMPLE, Snapshot("DD", helped=True))
    attempt.restart()
    assert attempt.result == (Run.of(SAMPLE), False)
    attempt.walk("D")
    attempt.undo()
    attempt.undo()
    assert attempt.result == (Run.of(SAMPLE, "DD"), True)


@pytest.mark.parametrize(
    ("kind", "shown", "lasts"),
    [(Help.STEP, "D", 1), (Help.LEG, "DDLLUU", 6), (Help.ROUTE, SAMPLE_BEST, 12)],
)
def test_help_shows_its_share_of_the_route_and_marks_the_run(game, kind, shown, lasts):
    game.show_help(kind)
    while game.coach.help.kind is kind:
        assert settle(game).coach.shown().moves == shown[game.run.steps :]
        game.walk(shown[game.run.steps])
    assert game.attempt.result == (Run.of(FIRST.level, SAMPLE_BEST[:lasts]), True)


def test_the_meter_counts_lost_steps_and_is_not_help(game):
    game.session.settings.toggle(Setting.METER)
    game.walk("DDLLLL")
    assert settle(game).coach.loss(game.run) == (2, True)
    assert not game.attempt.helped


def test_the_way_to_a_cell_stops_where_the_level_ends(storage):
    game = Game(storage.tab(), Standalone(Level(("@.$..#.",))))
    assert [finish(game.way_to((0, column))).moves for column in (1, 4, 5, 6)] == [
        "R",
        "RR",
        "",
        "",
    ]


def test_a_stuck_john_is_told_at_once_and_can_go_back_to_where_he_could_win(storage):
    game = settle(Game(storage.tab(), Standalone(Level(("$..@.>..$",)))))
    game.walk("R")
    assert settle(game).coach.stuck is None
    game.walk("LRRR")
    assert settle(game).coach.stuck.moves == "RLRR" and game.coach.crossed_out == [(0, 0)]
    game.get_unstuck()
    assert game.attempt.result == (Run.of(game.mode.level, "RLR"), False)
    assert settle(game).coach.stuck is None and game.can_help


def test_the_way_to_a_cell_on_a_ride_is_that_ride(storage):
    game = Game(storage.tab(), Standalone(Level(("@~~~.", "####$"))))
    assert [finish(game.way_to(cell)).moves for cell in [(0, 2), (0, 4), (1, 4)]] == [
        "R",
        "R",
        "",
    ]


# Two tabs.


def test_a_hint_in_a_stale_tab_keeps_the_steps_taken_in_another(storage):
    first = Game(storage.tab(), Standalone(HALL))
    first.walk("R" * 8)
    second = reloaded(storage)
    first.walk("R" * 20)
    second.show_help(Help.STEP)
    assert reloaded(storage).attempt.result == (Run.of(HALL, "R" * 28), True)


def test_catching_up_writes_nothing(storage):
    game, other = Game(storage.tab(), FIRST), Game(storage.tab(), FIRST)
    editing = Editing(storage.tab(), storage.tab().drafts.of(SAMPLE))
    other.walk("DD")
    storage.tab().drafts.open().change(HALL)
    before = dict(storage.texts)
    game.sync()
    editing.sync()
    assert (game.run.moves, editing.level) == ("DD", HALL) and storage.texts == before


def test_a_restart_can_be_undone_after_a_reload(storage):
    game = Game(storage.tab(), FIRST)
    game.walk("DDL")
    game.restart()
    game = reloaded(storage)
    game.undo()
    assert game.run.moves == "DDL"


# The help mark, and dailies.


def test_going_on_from_a_reviewed_run_is_helped_but_the_win_is_not(storage):
    game = Game(storage.tab(), FIRST)
    game.walk(SAMPLE_WORSE)
    game.note_help()
    assert not game.attempt.helped and not game.session.progress.best(SAMPLE).helped
    game = reloaded(storage)
    game.undo()
    assert game.attempt.helped
    game.restart()
    assert not game.attempt.helped


def test_a_challenge_starts_afresh_and_the_old_run_is_an_undo_away(storage):
    Game(storage.tab(), FIRST).walk("DDL")
    game = Game(storage.tab(), Standalone(SAMPLE, Result(Run.of(SAMPLE, SAMPLE_BEST))))
    assert game.run.steps == 0
    game.undo()
    assert game.run.moves == "DDL"


@pytest.mark.parametrize("deeds", [("restart", "undo"), ("undo", "redo")])
def test_a_win_keeps_its_mark_after_the_best_route_is_seen(storage, game, deeds):
    game.walk(SAMPLE_WORSE)
    game.note_help()
    for deed in deeds:
        getattr(game, deed)()
    game = reloaded(storage)
    assert game.run.won and not game.attempt.helped
    game.undo()
    assert game.attempt.helped


@pytest.mark.parametrize("seen_in", [0, 1, None])
def test_the_best_route_seen_in_any_tab_marks_a_retry(storage, game, seen_in):
    game.walk(SAMPLE_WORSE)
    win, tabs = game.attempt.result, [game, reloaded(storage)]
    if seen_in is not None:
        tabs[seen_in].note_help()
    tabs[1].restart()
    game.retry(win.run.first(4), win)
    assert game.attempt.helped == (seen_in is not None)
