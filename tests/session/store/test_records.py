"""Stored records, with two tabs, damage and a full disk."""

import json
from dataclasses import replace

import pytest

from game.maze import Result
from game.session.play.game import Game
from game.session.store import exports, schema
from game.session.store.settings import Setting
from tests.support.memory import BEST, FIRST, KEY, WORSE, Memory
from tests.support.slow import SAMPLE, SAMPLE_BEST, SAMPLE_WORSE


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


def test_a_tab_writes_only_the_setting_that_it_changed(storage):
    first, second = storage.tab().settings, storage.tab().settings
    first.toggle(Setting.SOUND)
    second.toggle(Setting.METER)
    for settings in second, storage.tab().settings:
        assert (settings[Setting.SOUND], settings[Setting.METER]) == (False, True)


def test_a_win_on_a_full_disk_is_saved_once_there_is_room(storage):
    game = Game(storage.tab(), FIRST)
    storage.full = True
    game.walk(SAMPLE_BEST)
    storage.full = False
    Game(storage.tab(), FIRST).walk(SAMPLE_WORSE)
    game.session.records.retry()
    assert storage.tab().progress.best(SAMPLE).run.moves == SAMPLE_BEST
    assert not game.session.records.unsaved() and "is saved" in game.session.notices[-1]


def test_a_record_survives_a_new_field_and_keeps_one_that_it_does_not_know(monkeypatch):
    stored = {"version": 1, "sound": False, "meter": False, "trail": True, "later": 7}
    storage = Memory({"settings": json.dumps(stored)})
    monkeypatch.setitem(schema.DEFAULTS["settings"], "music", True)
    storage.tab().settings.toggle(Setting.LESS_MOTION)
    assert json.loads(storage.texts["settings"]) == stored | {"calm": True, "music": True}
    assert list(storage.texts) == ["settings"]
