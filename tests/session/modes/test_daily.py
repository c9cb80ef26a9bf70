"""Daily results keep their grids and their streaks."""

import json
from datetime import date

import pytest

from game.maze import Level
from game.session.modes import Daily, Standalone
from game.session.play.game import Game
from game.session.store import dailies
from game.solver import finish, solve
from tests.support.memory import Memory, import_into, settle
from tests.support.slow import SAMPLE, SAMPLE_BEST, SAMPLE_WORSE

pytestmark = pytest.mark.usefixtures("set_clock")

OTHER_GRID = Level(("@.$",), title="Another recipe")
DAY = date(2027, 1, 2)
RELEASE_1_MOVES = "RUUUUDRRRRRDRRUUUUULDLLLLLLLLLUUUUU"  # on that day
RELEASE_1_RECORD = json.dumps({"version": 1, "moves": RELEASE_1_MOVES})


def play(storage, day, level=SAMPLE, moves=SAMPLE_BEST):
    game = Game(storage.tab(), Daily(level, date(2027, 1, day)))
    game.walk(moves)
    return game


def test_a_day_played_late_neither_mends_a_streak_nor_starts_one(storage, set_clock):
    for day in 1, 2, 3, 5, 6:
        set_clock(day)
        play(storage, day)
    play(storage, 4)
    assert storage.tab().dailies.is_solved(date(2027, 1, 4))
    for today, expected in (6, (2, 3)), (7, (2, 3)), (8, (0, 3)):
        set_clock(today)
        assert storage.tab().dailies.streaks() == expected
    assert [storage.tab().dailies.streak(date(2027, 1, day)) for day in (3, 4, 6)] == [3, 0, 2]


def test_playing_a_day_again_later_keeps_its_streak(storage, set_clock):
    set_clock(2)
    play(storage, 2, moves=SAMPLE_WORSE)
    set_clock(9)
    game = play(storage, 2)
    assert "Streak up to 2027-01-02: 1 day." in game.mode.remarks(game.session, game.run)[0]


@pytest.mark.parametrize(
    ("opened", "finished", "on_time"),
    [((2, 23), (3, 0), True), ((2, 23), (3, 9), False), ((3, 0), (3, 0), False)],
)
def test_a_maze_open_at_midnight_may_be_finished_soon_after(
    storage, set_clock, opened, finished, on_time
):
    set_clock(*opened)
    game = play(storage, 2, moves="")
    set_clock(*finished)
    game.walk(SAMPLE_BEST)
    assert storage.tab().dailies.is_on_time(DAY) == on_time


@pytest.mark.parametrize("moves", [SAMPLE_BEST, "DD"], ids=["solved", "begun"])
def test_a_day_is_played_on_its_stored_grid_here_and_after_an_import(storage, moves):
    play(storage, 2, moves=moves)
    import_into(other := Memory(), storage)
    assert (
        finish(Daily.of(storage.tab(), DAY))
        == finish(Daily.of(other.tab(), DAY))
        == Daily(SAMPLE, DAY)
    )


def test_a_result_from_release_1_gets_its_grid_and_keeps_its_streak():
    storage = Memory({f"daily/{DAY}": RELEASE_1_RECORD})
    run = settle(storage.tab()).dailies.first_run(DAY)
    assert run.won and run.moves == RELEASE_1_MOVES and run.level.title == f"Daily {DAY}"
    assert run.level.rows[0] in json.loads(storage.texts[f"daily/{DAY}"])["level"]
    assert finish(Daily.of(storage.tab(), DAY)).level == run.level
    assert storage.tab().dailies.streak(DAY) == 1


@pytest.mark.parametrize("there_first", [False, True])
def test_where_two_results_meet_the_one_on_time_stays_with_its_grid(there_first):
    on_time, late = Memory({f"daily/{DAY}": RELEASE_1_RECORD}), Memory()
    play(late, 2, OTHER_GRID, "RR")
    storage, other = (late, on_time) if there_first else (on_time, late)
    import_into(storage, other)
    session = storage.tab()
    assert settle(session).dailies.first_run(DAY).moves == RELEASE_1_MOVES
    assert session.dailies.streak(DAY) == 1 and session.progress.best(OTHER_GRID)


@pytest.mark.parametrize(
    "damage", [{"level": "?"}, {"level": "@..$", "moves": "R"}, {"moves": "R"}]
)
def test_a_day_with_a_damaged_result_keeps_its_streak_and_can_be_played(damage):
    session = Memory({f"daily/{DAY}": json.dumps({"version": 1} | damage)}).tab()
    assert finish(Daily.of(session, DAY)).level.title == f"Daily {DAY}"
    assert session.dailies.streak(DAY) == 1


def test_a_win_on_a_shared_copy_is_no_result_for_the_day(desk):
    session = desk.app.session
    level = finish(Daily.of(session, dailies.today())).level
    Game(session, Standalone(level)).walk(solve(level).moves)
    desk.click("Levels", "Daily", "Menu")
    assert desk.app.router.screen.game.run.steps == 0 and not desk.scene.button("copy")
