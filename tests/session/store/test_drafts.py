"""Drafts and their undo history."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.design import edits
from game.maze import CHEST, InputError, Level
from game.session.store import draft_history
from tests.support.memory import HALL, Memory
from tests.support.slow import SAMPLE, levels

# Designing.


def test_editing_a_copy_leaves_the_original_draft(storage):
    drafts = storage.tab().drafts
    drafts.of(HALL).change(SAMPLE)
    drafts.of(SAMPLE)
    drafts.of(SAMPLE).change(replace(SAMPLE, title="Copy"))
    assert [listing.title for listing in drafts.listed()] == ["Copy", "Three Doors"]


@given(st.lists(levels(solvable=False), min_size=1, max_size=5), st.text(max_size=5))
def test_every_change_can_be_undone_and_redone_after_a_reload(changes, title):
    storage = Memory()
    draft, seen = storage.tab().drafts.of(SAMPLE), [SAMPLE]
    for level in changes:
        draft.change(replace(level, title=title))
        if draft.level != seen[-1]:
            seen.append(draft.level)
    for travel, expected in ("undo", seen[-2::-1]), ("redo", seen[1:]):
        for level in expected:
            getattr(storage.tab().drafts.open(), travel)()
            assert storage.tab().drafts.open().level == level


def test_a_stored_history_is_bounded_and_a_damaged_one_is_dropped(storage):
    draft = storage.tab().drafts.of(edits.paint(Level.blank(256, 256), [(255, 255)], CHEST))
    for _ in range(12):
        draft.change(edits.flip(draft.level))
    stored = storage.tab().drafts.open()
    assert 6 <= len(stored.past) < 12 and sum(map(len, stored.past)) <= draft_history.MOST_STORED
    stored.past[-1] = "0 0 nonsense"
    stored.undo()
    assert stored.level == draft.level and not stored.past


def test_a_level_too_large_to_open_again_is_refused(storage):
    draft = storage.tab().drafts.of(SAMPLE)
    with pytest.raises(InputError, match="1 MB"):
        draft.change(replace(SAMPLE, note="x" * 10**6))
    assert storage.tab().drafts.open().level == SAMPLE


def test_two_tabs_on_one_draft_keep_both_versions(storage):
    storage.tab().drafts.of(SAMPLE)
    first, second = storage.tab().drafts.open(), storage.tab().drafts.open()
    first.change(replace(SAMPLE, title="One"))
    second.change(replace(SAMPLE, title="Two"))
    assert sorted(listing.title for listing in storage.tab().drafts.listed()) == ["One", "Two"]
