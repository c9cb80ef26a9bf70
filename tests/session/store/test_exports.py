"""Exporting progress, and importing it without loss."""

import json

import pytest

from game.maze import InputError, Result
from game.maze.pack_file.unzipping import MAX_UNPACKED_BYTES
from game.session.modes import Standalone
from game.session.modes.resuming import recent_levels
from game.session.play.game import Game
from game.session.store import exports
from game.session.store.settings import Setting
from tests.support.memory import (
    BEST,
    FIRST,
    HALL,
    KEY,
    WORSE,
    Memory,
    endless,
    latest_maze,
    release_1_place,
    reloaded,
)
from tests.support.slow import SAMPLE_BEST, SAMPLE_WORSE


def import_into(storage, other):
    session = storage.tab()
    return exports.summary(
        exports.import_records(session.records, exports.export(other.tab().records))
    )


def test_an_import_keeps_the_further_of_the_two_and_says_what_it_brought(storage):
    other = Memory()
    Game(other.tab(), FIRST).walk("DDLL")
    Game(other.tab(), endless(5))
    other.texts["place/endless"] = release_1_place(endless(5))
    Game(other.tab(), Standalone(HALL)).walk("RRR")
    other.tab().settings.toggle(Setting.SOUND)
    Game(storage.tab(), endless(1))
    Game(storage.tab(), FIRST).walk("DU")
    storage.tab().settings.toggle(Setting.METER)

    assert import_into(storage, other) == (
        "It brought 2 runs, 2 recent levels, your place in Endless, settings."
    )
    session, game = storage.tab(), reloaded(storage)
    assert latest_maze(session) == endless(5)
    assert set(recent_levels(session)) == {endless(1), endless(5), Standalone(HALL)}
    assert [session.settings[setting] for setting in Setting] == [False, True, True, False]
    assert game.run.moves == "DDLL"
    for _ in range(5):
        game.undo()
    assert game.run.moves == "DU"


def test_an_export_from_release_1_brings_its_custom_level(storage):
    place = {"version": 1, "kind": "loose", "name": "", "level": "title: Mine\n@.$", "rival": ""}
    Game(storage.tab(), FIRST)
    (key,) = storage.texts
    import_into(storage, Memory({key: json.dumps(place)}))
    assert [mode.level.title for mode in recent_levels(storage.tab())] == ["Mine"]


def test_an_import_adds_and_loses_nothing():
    here, there = Memory().tab(), Memory().tab()
    there.progress.finish(Result(BEST, helped=True))
    here.progress.finish(Result(WORSE))
    for session, title in (here, "Here"), (there, "There"):
        level = f"title: {title}\n@$"
        session.records.write("draft/same", level=level, file="", seen="", filed="", saved=1)
    assert (
        exports.summary(exports.import_records(here.records, exports.export(there.records)))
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
        exports.import_records(storage.tab().records, data)
    assert not storage.texts


def test_an_export_has_room_for_the_largest_pack_and_a_larger_file_is_told_the_limit(storage):
    in_base64 = MAX_UNPACKED_BYTES * 4 // 3
    assert 2 * in_base64 < exports.MAX_EXPORT_BYTES
    with pytest.raises(InputError, match="at most 100 MB"):
        storage.tab().import_progress(bytes(exports.MAX_EXPORT_BYTES + 1))


def test_an_imported_key_never_names_a_path(storage):
    records = {"run/../../out": '{"version": 1, "moves": "", "helped": false}'}
    export = {"format": "treasure-maze-progress", "version": 1, "records": records}
    exports.import_records(storage.tab().records, json.dumps(export).encode())
    assert [key[:6] for key in storage.texts] == ["aside/"]


def test_an_import_keeps_the_order_of_recent_levels(storage):
    other, modes = Memory(), [endless(1), endless(2), Standalone(HALL)]
    for mode in modes:
        Game(other.tab(), mode)
    import_into(storage, other)
    assert list(recent_levels(storage.tab())) == modes[::-1]


def test_an_import_under_way_is_not_exported(storage):
    records = storage.tab().records
    records.write("import/here", file="private.png", open=True)
    assert b"private.png" not in exports.export(records)
