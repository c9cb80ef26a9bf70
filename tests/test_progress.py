import json
from dataclasses import replace
from datetime import date

import pytest

from game.hosts.desktop import Folder
from game.maze import InputError, Run
from game.ui.drafts import Draft, listed
from game.ui.progress import Progress, Result, grid_key
from tests.slow import SAMPLE, SAMPLE_BEST, SAMPLE_WORSE

BEST, WORSE = Run.of(SAMPLE, SAMPLE_BEST), Run.of(SAMPLE, SAMPLE_WORSE)
KEY = f"best/{grid_key(SAMPLE)}"


@pytest.fixture
def told():
    return []


@pytest.fixture
def tab(tmp_path, told):
    return lambda name="shared": Progress(Folder(tmp_path / name), told.append)


def test_version_1_records_open(tmp_path, tab):
    (tmp_path / "shared").mkdir()
    grid = "76602cae41b149b56cec1a6c"
    for name, text in {
        f"best.{grid}": '{"version": 1, "unaided": ["DDLLUUDDLLUU"], "helped": []}',
        f"run.{grid}": '{"version": 1, "moves": "DD", "helped": true}',
        "daily.2027-01-02": '{"version": 1, "moves": "U"}',
        "draft.a": '{"version": 1, "level": "@.$\\n", "saved": 1, '
        '"file": "", "seen": "", "filed": ""}',
    }.items():
        (tmp_path / f"shared/{name}.json").write_text(text)
    assert tab().best(SAMPLE) == (BEST, False)
    assert tab().under_way(SAMPLE) == (BEST.first(2), True)
    assert tab().streak(date(2027, 1, 2)) == 1
    assert Draft.stored(tab()).level.rows == ("@.$",)


def test_a_result_follows_its_grid_and_two_tabs_keep_the_better(tab):
    first, second = tab(), tab()
    assert second.best(SAMPLE) is None
    first.finish(Result(BEST, False))
    second.finish(Result(WORSE, False))
    assert tab().best(replace(SAMPLE, title="Renamed")).run.moves == SAMPLE_BEST


def test_a_helped_run_gives_way_to_an_equal_one_without(tab):
    tab().finish(Result(BEST, True))
    assert tab().best(SAMPLE).helped
    tab().finish(Result(BEST, False))
    tab().finish(Result(BEST, True))
    assert not tab().best(SAMPLE).helped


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
def test_damaged_or_newer_data_is_set_aside(tmp_path, tab, told, text):
    Folder(tmp_path / "shared").set(KEY, text)
    tab().finish(Result(WORSE, False))
    assert tab().best(SAMPLE).run == WORSE
    assert [tab().read(key)["text"] for key in tab().keys("aside/")] == [text]
    assert "set aside" in told[0]


def test_with_storage_full_damaged_data_stays_and_play_goes_on(tmp_path, tab, told, monkeypatch):
    def refuse(*_):
        raise OSError("full")

    Folder(tmp_path / "shared").set(KEY, "{oops")
    monkeypatch.setattr(Folder, "set", refuse)
    (progress := tab()).finish(Result(BEST, False))
    assert progress.best(SAMPLE).run == BEST and progress.failing
    assert Folder(tmp_path / "shared").get(KEY) == "{oops"
    assert sum("cannot save" in text for text in told) == 1
    assert SAMPLE_BEST in progress.export().decode()


def test_an_import_adds_and_loses_nothing(tab):
    tab("a").finish(Result(BEST, True))
    tab("b").finish(Result(WORSE, False))
    for name in "ab":
        tab(name).write(
            "draft/same", level=f"title: {name}\n@$", file="", seen="", filed="", saved=1
        )
    assert tab("b").merge(tab("a").export()) == 1
    assert tab("b").read(KEY) == {"version": 1, "unaided": [SAMPLE_WORSE], "helped": [SAMPLE_BEST]}
    assert len(listed(tab("b"))) == 2


@pytest.mark.parametrize(
    "data",
    [b"\xff", b"[]", b"{}", b'{"format": "treasure-maze-progress", "version": 2, "records": {}}'],
)
def test_a_bad_import_is_refused(tab, data):
    pytest.raises(InputError, tab().merge, data)


def test_an_imported_key_never_names_a_path(tmp_path, tab):
    records = {"run/../../out": '{"version": 1, "moves": "", "helped": false}'}
    tab().merge(
        json.dumps({"format": "treasure-maze-progress", "version": 1, "records": records}).encode()
    )
    assert [file.name[:6] for file in tmp_path.rglob("*.json")] == ["aside."]


def test_a_streak_lasts_until_a_whole_day_is_missed(tab):
    for day in 1, 3, 4:
        tab().write(f"daily/2027-01-0{day}", moves="U")
    assert [tab().streak(date(2027, 1, day)) for day in (4, 5, 6)] == [2, 2, 0]


def test_two_tabs_on_one_draft_keep_both_versions(tab):
    Draft.of(tab(), SAMPLE)
    first, second = Draft.stored(tab()), Draft.stored(tab())
    first.change(replace(SAMPLE, title="One"))
    second.change(replace(SAMPLE, title="Two"))
    assert sorted(record["level"][:10] for record in listed(tab()).values()) == [
        "title: One",
        "title: Two",
    ]
