"""The purse of Endless can be neither cheated nor lost unfairly."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.maze import Level, Result, Run
from game.session.endless_state import FIRST_PURSE, FULL_PURSE, PRICE_OF_HELP, REFILL
from game.session.modes import Endless, Standalone
from game.session.modes.resuming import last_visit
from game.session.play.game import Game
from game.session.play.help import Help
from game.session.store.merging import MOST_ENDED_SERIES
from game.solver import finish
from tests.support.memory import (
    AT_PAR,
    THERE_AND_BACK,
    TWO_OVER,
    Memory,
    import_into,
    release_1_place,
)

pytestmark = pytest.mark.usefixtures("small_mazes")
OLD_MAZE = Endless(Level(("@..$",), title="Endless 30"), 30)


def go_on(storage, moves="", afresh=False):
    """Presses Endless in a new tab, and walks."""
    session = storage.tab()
    game = Game(session, finish(Endless.next_maze(session, afresh)))
    game.walk(moves)
    return game


def lose(storage):
    return go_on(storage, THERE_AND_BACK * FULL_PURSE)


def standing(storage):
    endless = storage.tab().endless
    return endless.state.number, endless.state.purse, endless.state.score, endless.best


def test_a_miss_drains_the_purse_and_a_par_refills_it_and_scores_double(storage):
    go_on(storage, TWO_OVER)
    assert standing(storage) == (1, FIRST_PURSE - 2, 2, 2)
    go_on(storage, AT_PAR)
    assert standing(storage) == (2, FIRST_PURSE - 2 + REFILL, 6, 6)
    for _ in range(FULL_PURSE // REFILL):
        game = go_on(storage, AT_PAR)
    assert game.purse == FULL_PURSE


def test_the_step_that_empties_the_purse_ends_the_series_and_the_best_score_stays(storage):
    go_on(storage, AT_PAR)
    last_spare = len(AT_PAR) + FIRST_PURSE + REFILL
    game = go_on(storage, (THERE_AND_BACK * last_spare)[: last_spare - 1])
    assert game.purse == 1
    game.walk("U")
    assert game.purse == 0
    game.restart()
    game.walk(AT_PAR)
    assert standing(storage) == (2, 0, 4, 4)
    go_on(storage)
    assert standing(storage) == (1, FIRST_PURSE, 0, 4)


def test_going_back_is_paid_for_only_when_another_way_is_taken(storage):
    game = go_on(storage, "D")
    game.undo()
    game.redo()
    game.undo()
    assert game.purse == FIRST_PURSE
    game.walk("RDLL")
    assert game.purse == FIRST_PURSE - 1
    game.restart()
    game.walk(AT_PAR)
    assert game.purse == FIRST_PURSE - 1 - 3 + REFILL


@pytest.mark.parametrize("opened_as", [lambda mode: mode, lambda mode: Standalone(mode.level)])
def test_help_outlasts_a_restart_a_reload_and_a_shared_copy(storage, opened_as):
    peeking = Game(storage.tab(), opened_as(go_on(storage).mode))
    peeking.show_help(Help.ROUTE)
    peeking.show_help(Help.STEP)
    peeking.restart()
    go_on(storage, AT_PAR)
    assert standing(storage) == (1, FIRST_PURSE - PRICE_OF_HELP, 0, 0)


def test_a_review_is_free_and_a_replay_after_it_counts_for_nothing(storage):
    game = go_on(storage, TWO_OVER)
    before = standing(storage)
    game.note_help()
    for moves in AT_PAR, THERE_AND_BACK * FULL_PURSE + AT_PAR:
        game.restart()
        game.walk(moves)
        assert standing(storage) == before
        assert "practice" in game.mode.remarks(game.session, game.run)[0]


@given(st.lists(st.sampled_from([*"UDLR", "undo", "redo", "restart", "reload"]), max_size=40))
def test_nothing_but_a_finish_at_par_puts_steps_back(deeds):
    storage = Memory()
    game = go_on(storage)
    for deed in deeds:
        before = game.purse
        if deed == "reload":
            session = storage.tab()
            game = Game(session, last_visit(session), resuming=True)
            assert game.purse == before
        elif deed in "UDLR":
            game.walk(deed)
        else:
            getattr(game, deed)()
        if game.run.won and game.run.steps == len(AT_PAR):
            break
        assert game.purse <= before
        if game.run.won:
            assert game.purse <= max(FIRST_PURSE - (game.run.steps - len(AT_PAR)), 0)
            break


def test_a_tab_left_on_an_early_maze_neither_spends_nor_sets_the_series_back(storage):
    stale = go_on(storage, AT_PAR)
    go_on(storage, AT_PAR)
    latest, before = go_on(storage, "D").mode, standing(storage)
    stale.restart()
    stale.walk(THERE_AND_BACK * FULL_PURSE)
    assert stale.purse is None
    assert finish(stale.mode.onward(stale.session).job) == latest and standing(storage) == before


def test_two_tabs_that_start_at_once_share_one_series(storage):
    slower = Endless.next_maze(storage.tab())
    next(slower)
    go_on(storage, "D")
    before = storage.tab().endless.state
    finish(slower)
    assert storage.tab().endless.state == before


def test_an_old_export_refunds_nothing_and_revives_no_series(storage):
    go_on(storage, AT_PAR)
    go_on(storage)
    saved = Memory(storage.texts)
    for move_on in (
        (lambda: go_on(storage, TWO_OVER)),
        (lambda: lose(storage)),
        (lambda: go_on(storage)),
    ):
        move_on()
        before = standing(storage)
        import_into(storage, saved)
        assert standing(storage) == before


def test_an_import_brings_the_further_series_and_the_best_score(storage):
    other = Memory()
    for moves in AT_PAR, AT_PAR, AT_PAR:
        go_on(other, moves)
    go_on(other, TWO_OVER, afresh=True)
    go_on(storage)
    import_into(storage, other)
    assert standing(storage) == standing(other) == (1, FIRST_PURSE - 2, 2, 12)


@pytest.mark.parametrize("solved", [False, True])
def test_the_maze_reached_in_release_1_is_a_free_start_to_a_series(solved):
    storage = Memory()
    if solved:
        storage.tab().progress.finish(Result(Run.of(OLD_MAZE.level, "RRR")))
    storage.texts["place/endless"] = release_1_place(OLD_MAZE)
    if not solved:
        assert go_on(storage, "RL" * FULL_PURSE + "RRR").mode == OLD_MAZE
    go_on(storage)
    assert standing(storage) == (31, FIRST_PURSE, 0, 0)
    lose(storage)
    assert go_on(storage).mode.number == 1


def test_many_series_take_no_more_room_than_a_few(storage):
    sizes = []
    for _ in range(2 * MOST_ENDED_SERIES):
        go_on(storage, afresh=True)
        sizes.append(sum(map(len, storage.texts.values())))
    assert sizes[-1] == sizes[MOST_ENDED_SERIES]


@pytest.mark.parametrize("damage", [{"level": "?"}, {"number": 0}, {"spent": "3"}])
def test_a_damaged_series_is_set_aside(storage, damage):
    go_on(storage, AT_PAR)
    storage.texts["endless"] = json.dumps(json.loads(storage.texts["endless"]) | damage)
    game = go_on(storage)
    assert game.purse == FIRST_PURSE and game.session.records.keys("aside/")


def test_a_series_that_went_on_here_outlasts_its_end_elsewhere(storage):
    go_on(storage)
    import_into(other := Memory(), storage)
    go_on(other, afresh=True)
    for moves in AT_PAR, AT_PAR, AT_PAR, "":
        go_on(storage, moves)
    before = standing(storage)
    import_into(storage, other)
    import_into(other, storage)
    assert standing(storage) == standing(other) == before


def test_a_maze_that_was_won_here_outlasts_its_loss_elsewhere(storage):
    go_on(storage)
    import_into(other := Memory(), storage)
    lose(other)
    go_on(storage, TWO_OVER)
    import_into(storage, other)
    assert standing(storage) == (1, FIRST_PURSE - 2, 2, 2)


def test_an_old_export_does_not_revive_a_series_that_an_import_replaced(storage):
    go_on(storage, TWO_OVER)
    saved, other = Memory(storage.texts), Memory()
    go_on(other, AT_PAR)
    import_into(storage, other)
    lose(storage)
    import_into(storage, saved)
    assert standing(storage) == (2, 0, 4, 4)


def test_a_series_that_release_1_1_ended_stays_ended(storage):
    seed = go_on(storage, AT_PAR).session.endless.state.seed
    saved = Memory(storage.texts)
    go_on(storage, afresh=True)
    storage.texts["endless"] = json.dumps(json.loads(storage.texts["endless"]) | {"ended": [seed]})
    import_into(storage, saved)
    assert standing(storage) == (1, FIRST_PURSE, 0, 4)


def test_steps_and_help_that_an_import_brings_are_not_charged_here(storage):
    game, other = go_on(storage), Memory()
    elsewhere = Game(other.tab(), Standalone(game.mode.level))
    elsewhere.show_help(Help.STEP)
    elsewhere.walk(THERE_AND_BACK * FULL_PURSE)
    import_into(storage, other)
    game.walk("D")
    assert game.purse == FIRST_PURSE - 1
