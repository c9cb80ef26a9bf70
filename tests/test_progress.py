"""What is stored: records, results, drafts and exports."""

import json
from dataclasses import replace
from datetime import date
from pathlib import Path

import pytest

from game.hosts.desktop.host import Folder
from game.maze import InputError, Level, Run
from game.session.attempt import Result
from game.session.modes import Daily, Endless, PackLevel
from game.session.modes.resuming import last_visit
from game.session.session import Session
from game.session.store import exports
from game.session.store.progress import grid_key
from game.session.store.settings import Setting
from game.solver import finish
from tests.memory import CAMPAIGN, Memory
from tests.slow import SAMPLE, SAMPLE_BEST, SAMPLE_WORSE

BEST, WORSE = Run.of(SAMPLE, SAMPLE_BEST), Run.of(SAMPLE, SAMPLE_WORSE)
KEY = f"best/{grid_key(SAMPLE)}"


@pytest.fixture
def storage():
    return Memory()


def moves_of(result):
    return result.run.moves, result.helped


def test_all_that_release_1_stored_in_a_browser_is_found():
    stored = json.loads((Path(__file__).parent / "cases/stored-v1.json").read_text())
    texts = {key.removeprefix("treasure-maze/"): text for key, text in stored.items()}
    session = Memory(texts).tab()
    progress, day = session.progress, date(2027, 1, 2)

    resumed, endless = last_visit(session), Endless.reached(session)
    assert resumed == PackLevel.of(CAMPAIGN.entries[2]) and resumed.level.title == "Snail"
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


def test_a_result_follows_its_grid_and_two_tabs_keep_the_better(storage):
    first, second = storage.tab().progress, storage.tab().progress
    assert second.best(SAMPLE) is None
    first.finish(Result(BEST))
    second.finish(Result(WORSE))
    assert storage.tab().progress.best(replace(SAMPLE, title="Renamed")).run.moves == SAMPLE_BEST


def test_a_helped_run_gives_way_to_an_equal_one_without(storage):
    progress = storage.tab().progress
    progress.finish(Result(BEST, helped=True))
    assert progress.best(SAMPLE).helped
    progress.finish(Result(BEST))
    progress.finish(Result(BEST, helped=True))
    assert not progress.best(SAMPLE).helped


@pytest.mark.parametrize(
    "text",
    [
        "{oops",
        "",
        "[1]",
        '{"version": 2, "runs": []}',
        '{"version": 1, "unaided": ["U"], "helped": []}',
    ],
)
def test_damaged_or_newer_data_is_set_aside(text):
    session = Memory({KEY: text}).tab()
    session.progress.finish(Result(WORSE))
    assert session.progress.best(SAMPLE).run == WORSE
    assert [session.records.read(key)["text"] for key in session.records.keys("aside/")] == [text]
    assert "set aside" in session.notices[0]


def test_with_storage_full_damaged_data_stays_and_play_goes_on():
    storage = Memory({KEY: "{oops"})
    storage.full = True
    session = storage.tab()
    session.progress.finish(Result(BEST))
    assert session.progress.best(SAMPLE).run == BEST and session.records.unsaved()
    assert storage.texts == {KEY: "{oops"}
    assert sum("cannot save" in text for text in session.notices) == 1
    assert SAMPLE_BEST in exports.export(session.records).decode()


def test_an_import_adds_and_loses_nothing():
    here, there = Memory().tab(), Memory().tab()
    there.progress.finish(Result(BEST, helped=True))
    here.progress.finish(Result(WORSE))
    for session, title in (here, "Here"), (there, "There"):
        level = f"title: {title}\n@$"
        session.records.write("draft/same", level=level, file="", seen="", filed="", saved=1)
    assert (
        exports.summary(exports.bring_in(here.records, exports.export(there.records)))
        == "It brought 1 result, 1 draft."
    )
    assert here.records.read(KEY) == {
        "version": 1,
        "unaided": [SAMPLE_WORSE],
        "helped": [SAMPLE_BEST],
    }
    assert sorted(listing.title for listing in here.drafts.listed()) == ["Here", "There"]


@pytest.mark.parametrize(
    "data",
    [b"\xff", b"[]", b"{}", b'{"format": "treasure-maze-progress", "version": 2, "records": {}}'],
)
def test_a_bad_import_is_refused(storage, data):
    with pytest.raises(InputError):
        exports.bring_in(storage.tab().records, data)
    assert not storage.texts


def test_an_imported_key_never_names_a_path(storage):
    records = {"run/../../out": '{"version": 1, "moves": "", "helped": false}'}
    export = {"format": "treasure-maze-progress", "version": 1, "records": records}
    exports.bring_in(storage.tab().records, json.dumps(export).encode())
    assert [key[:6] for key in storage.texts] == ["aside/"]


def test_two_tabs_on_one_draft_keep_both_versions(storage):
    storage.tab().drafts.of(SAMPLE)
    first, second = storage.tab().drafts.open(), storage.tab().drafts.open()
    first.change(replace(SAMPLE, title="One"))
    second.change(replace(SAMPLE, title="Two"))
    assert sorted(listing.title for listing in storage.tab().drafts.listed()) == ["One", "Two"]
