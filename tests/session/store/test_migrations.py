"""What earlier releases stored opens whole."""

import json
from datetime import date

import pytest

from game.hosts.desktop.host import Folder
from game.maze import Level, format_level
from game.session.modes import Daily, Endless
from game.session.modes.resuming import last_visit, recent_levels
from game.session.session import Session
from game.session.star_totals import StarTotals
from game.session.store.drafts import NEW_LEVEL
from game.session.store.settings import Setting
from game.solver import finish
from tests.support.memory import BEST, CAMPAIGN, Memory, latest_maze, settle
from tests.support.paths import CASES_FOLDER
from tests.support.slow import SAMPLE, SAMPLE_WORSE

FIRST_DAILIES = [*map(json.loads, (CASES_FOLDER / "dailies-v1.jsonl").read_text().splitlines())]


def texts_in(name):
    stored = json.loads((CASES_FOLDER / name).read_text())
    return {key.removeprefix("treasure-maze/"): text for key, text in stored.items()}


@pytest.fixture(params=["loaded", "imported"])
def arrive(request):
    """Gives a session that has some stored texts, found in its storage or imported."""

    def session_with(texts):
        if request.param == "loaded":
            return Memory(texts).tab()
        session = Memory().tab()
        export = {"format": "treasure-maze-progress", "version": 1, "records": texts}
        session.import_progress(json.dumps(export).encode())
        return session

    return session_with


def moves_of(result):
    return result.run.moves, result.helped


def test_all_that_release_1_stored_in_a_browser_is_found(arrive):
    session = arrive(texts_in("stored-v1.json"))
    progress, day = session.progress, date(2027, 1, 2)

    resumed, endless = last_visit(session), latest_maze(session)
    assert resumed.entry in CAMPAIGN.entries and resumed.level.title == "Snail"
    assert isinstance(endless, Endless) and endless.number == 1
    assert endless.level.title == "Endless 1" and endless.level.john == (4, 3)
    assert moves_of(progress.resume(resumed.level).result) == ("LR", False)
    for level, expected in [
        (SAMPLE, (SAMPLE_WORSE, False)),
        (Level(("@.$..", "####.", "$.$..")), ("RRRRDDLLLL", True)),
        (finish(Daily.of(session, day)).level, ("RUUUUDRRRRRDRRUUUUULDLLLLLLLLLUUUUU", True)),
    ]:
        assert moves_of(progress.best(level)) == expected
        assert moves_of(progress.resume(level).result) == expected
    assert session.dailies.streak(day) == 1
    assert len(session.drafts.listed()) == 1
    assert session.drafts.open().level.find("#") == [(4, 5), (4, 6)]
    assert [session.settings[setting] for setting in Setting] == [False, False, True, False]
    assert not session.notices and not session.records.keys("aside/")


def test_what_release_1_stored_on_the_desktop_is_found(tmp_path):
    text = '{"version": 1, "unaided": ["DDLLUUDDLLUU"], "helped": []}'
    (tmp_path / "best.76602cae41b149b56cec1a6c.json").write_text(text)
    assert Session(Folder(tmp_path), CAMPAIGN).progress.best(SAMPLE) == (BEST, False)


def test_all_that_release_1_1_stored_in_a_browser_is_found(arrive):
    texts = texts_in("stored-1.1.0.json")
    session, day = arrive(texts), date(2027, 1, 2)
    totals, levels = StarTotals(session), [entry.level for entry in CAMPAIGN.entries]
    totals.look_up(levels)
    finish(totals.rate(levels))
    assert totals.total(levels)[1:4] == (4, 126, 11)  # levels solved, their steps, and stars

    resumed = last_visit(session)
    assert resumed.level.title == "Penguin"
    assert moves_of(session.progress.resume(resumed.level).result) == ("LLLDDLLRR", False)
    daily = finish(Daily.of(session, day))
    assert format_level(daily.level) == json.loads(texts[f"daily/{day}"])["level"]
    assert session.progress.best(daily.level).run.steps == 68 and session.dailies.streak(day) == 1
    state = session.endless.state
    assert (state.number, state.purse, state.score, state.free) == (2, 18, 6, False)
    recent = list(recent_levels(session))
    assert {mode.level.title for mode in recent} == {"Endless 1", "Endless 2", f"Daily {day}"}
    assert sum(session.progress.best(mode.level) is not None for mode in recent) == 2
    draft = session.drafts.open()
    assert draft.level.find("~") == [(4, 5)]
    draft.undo()
    assert draft.level == NEW_LEVEL
    assert [session.settings[setting] for setting in Setting] == [False, False, True, False]
    assert not session.notices and not session.records.keys("aside/")


def test_an_unsolved_day_and_endless_keep_the_mazes_that_release_1_1_gave(arrive):
    texts, day = texts_in("stored-1.1.0.json"), date(2027, 1, 2)
    days_maze = json.loads(texts.pop(f"daily/{day}"))["level"]
    session = arrive(texts)
    assert format_level(finish(Daily.of(session, day)).level) == days_maze
    endless_maze = finish(Endless.next_maze(session)).level
    assert format_level(endless_maze) == json.loads(texts["endless"])["level"]


@pytest.mark.parametrize("case", FIRST_DAILIES, ids=lambda case: case["day"])
def test_a_daily_of_release_1_gets_its_grid_in_each_of_the_four_styles(case, arrive):
    """The cases are days in a row, as 1.0.0 itself made them."""
    day = date.fromisoformat(case["day"])
    session = arrive({f"daily/{day}": json.dumps({"version": 1, "moves": case["moves"]})})
    run = settle(session).dailies.first_run(day)
    assert (list(run.level.rows), run.moves) == (case["rows"], case["moves"])


def test_a_free_maze_of_release_1_1_stays_free(arrive):
    record = json.loads(texts_in("stored-1.1.0.json")["endless"]) | {"par": 0}
    assert arrive({"endless": json.dumps(record)}).endless.state.free


@pytest.mark.parametrize("name", ["stored-v1.json", "stored-1.1.0.json"])
def test_a_second_load_migrates_nothing(name):
    storage = Memory(texts_in(name))
    settle(storage.tab())
    storage.full = True
    assert not settle(storage.tab()).records.unsaved()
