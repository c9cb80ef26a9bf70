"""Daily results keep their grids and their streaks."""

import json
from datetime import date

import pytest

from game.maze import Level
from game.session.modes import Daily, Standalone
from game.session.play.game import Game
from game.session.store import dailies
from game.session.store.migrations import first_dailies
from game.session.store.progress import grid_key
from game.solver import finish, solve
from tests.support.memory import Memory, import_into, reloaded, settle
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


@pytest.mark.parametrize("moves", [SAMPLE_BEST, "DD", ""], ids=["solved", "begun", "opened"])
def test_a_day_is_played_on_its_stored_grid_here_and_after_an_import(storage, moves):
    play(storage, 2, moves=moves)
    import_into(other := Memory(), storage)
    assert (
        finish(Daily.of(storage.tab(), DAY))
        == finish(Daily.of(other.tab(), DAY))
        == Daily(SAMPLE, DAY)
    )


def test_a_day_keeps_its_grid_however_many_levels_are_opened_after_it(storage):
    play(storage, 2, moves="")
    session = storage.tab()
    for length in range(100):
        Standalone(Level(("@$" + "." * length,))).note_place(session)
    assert finish(Daily.of(storage.tab(), DAY)).level == SAMPLE


def test_of_two_grids_for_a_day_the_one_that_was_played_is_kept(storage):
    play(storage, 2, moves="DD")
    play(other := Memory(), 2, OTHER_GRID, moves="")
    import_into(storage, other)
    assert finish(Daily.of(storage.tab(), DAY)).level == SAMPLE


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


@pytest.mark.parametrize("way_back", ["reload", "calendar", "import"])
def test_the_hour_after_midnight_outlasts_the_tab(storage, set_clock, way_back):
    set_clock(1)
    play(storage, 1, OTHER_GRID, "RR")
    set_clock(2, 23)
    play(storage, 2, moves="")
    set_clock(3, 0)
    if way_back == "import":
        storage, first = Memory(), storage
        import_into(storage, first)
    session = storage.tab()
    assert session.dailies.streaks().current == 1
    mode = finish(Daily.of(session, DAY))
    (reloaded(storage) if way_back == "reload" else Game(session, mode)).walk(SAMPLE_BEST)
    assert session.dailies.streaks().current == 2


def test_going_west_keeps_a_day_that_has_yet_to_begin_there(storage, set_clock):
    for day in 1, 2:
        set_clock(day, 0, zone=9)
        play(storage, day)
    set_clock(1, 10, zone=-8)
    assert storage.tab().dailies.streaks() == (2, 2) and storage.tab().dailies.is_open(DAY)


@pytest.mark.parametrize(("day", "hour", "streak"), [(2, 8, 2), (3, 8, 2), (3, 22, 1)])
def test_going_east_keeps_a_streak_for_as_long_as_the_old_clock_would(
    storage, set_clock, day, hour, streak
):
    set_clock(1, 22, zone=-8)
    play(storage, 1, OTHER_GRID, "RR")
    set_clock(3, hour, zone=13)  # which at 21:00 is the end of the 2nd in the first zone
    assert storage.tab().dailies.streaks().current == streak - 1
    play(storage, day)
    assert storage.tab().dailies.streaks().current == streak


@pytest.mark.parametrize("imported", [False, True])
def test_a_daily_that_was_begun_in_release_1_comes_back_with_its_run(imported):
    level = finish(first_dailies.first_daily(DAY))
    run = json.dumps({"version": 1, "moves": RELEASE_1_MOVES[:9], "helped": False})
    storage = Memory({f"run/{grid_key(level)}": run})
    if imported:
        storage, first = Memory(), storage
        import_into(storage, first)
    session = storage.tab()
    game = Game(session, finish(Daily.of(session, DAY)))
    assert (game.run.level, game.run.moves) == (level, RELEASE_1_MOVES[:9])


def test_a_player_who_never_had_release_1_does_not_wait_for_its_mazes(storage, monkeypatch):
    monkeypatch.delattr(first_dailies, "first_daily")
    play(storage, 3, moves="DD")
    assert finish(Daily.of(storage.tab(), date(2027, 1, 4))).level.title == "Daily 2027-01-04"
