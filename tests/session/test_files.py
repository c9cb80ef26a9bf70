"""Which file a draft is saved to, and when the player is asked first."""

from dataclasses import replace

import pytest

from game.session.files import Conflict, File, plan_save, read_beside
from tests.support.memory import HALL

OPENED = File("level.maze", b"@.$\n")


@pytest.mark.parametrize(
    ("there", "conflict"),
    [
        (OPENED, None),
        (File("level.maze", b"@..$\n"), Conflict.CHANGED),
        (File("other.maze", OPENED.data), Conflict.EXISTS),
    ],
)
def test_only_the_file_as_it_was_opened_is_replaced_unasked(storage, there, conflict):
    draft = storage.tab().drafts.of(HALL, OPENED)
    assert plan_save(draft.origin, draft.content, there.name, there).conflict is conflict


def test_a_download_with_no_title_is_named_anew_but_a_file_called_level_keeps_its_name(storage):
    drafts = storage.tab().drafts
    assert drafts.of(HALL, OPENED).has_own_file
    draft = drafts.of(replace(HALL, title=""))
    draft.saved(plan_save(draft.origin, draft.content, draft.suggested_name).file)
    draft.change(HALL)
    reopened = storage.tab().drafts.open(draft.name)
    assert reopened.origin.name == "level.maze" and not reopened.has_own_file
    assert reopened.suggested_name == "hall.maze"


def test_only_a_regular_file_of_bounded_size_is_read_beside_a_map(tmp_path, monkeypatch):
    monkeypatch.setattr("game.session.files.MOST_BYTES_BESIDE", 4)
    (tmp_path / "maps").mkdir()
    (tmp_path / "set.tsx").write_bytes(b"tile")
    (tmp_path / "large.tsx").write_bytes(b"tiles")
    source = str(tmp_path / "maps" / "a.tmx")
    assert read_beside(source, "../set.tsx") == b"tile"
    for path in "../large.tsx", "..", "", "gone.tsx", "a\0b", "x" * 5000, str(tmp_path / "set.tsx"):
        assert read_beside(source, path) is None
