"""A zip on its way through the game and back."""

from dataclasses import replace

import pytest

from game import bundled
from game.maze import InputError
from game.session.packs.mending import salvaged
from game.session.packs.pack_drafts import NO_ROOM, PackDrafts
from tests.support.memory import Memory, import_into
from tests.support.packs.stored import (
    FILES,
    contents_of,
    hall,
    packs_in,
    saved_files,
    three_halls,
    titles,
)


@pytest.fixture
def pack(storage):
    return packs_in(storage).of(contents_of(FILES))


def test_every_byte_comes_back_after_a_restart_and_an_export(storage, pack):
    for name in pack.outline.levels:
        pack.draft(name)
    pack.move_world(pack.worlds[0].key, 1)
    pack.undo()
    other = Memory()
    import_into(other, storage)
    assert saved_files(packs_in(other).open(pack.name)) == FILES


def test_the_campaign_comes_back_and_adds_no_draft(storage):
    folder = bundled.folder("game.levels")
    paths = [*folder.rglob("*.maze"), folder / "pack.toml"]
    files = {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
    assert saved_files(packs_in(storage).of(contents_of(files))) == files
    assert not storage.tab().drafts.listed()


def test_a_pack_that_was_made_here_comes_back_with_its_empty_world(storage):
    pack = three_halls(storage)
    pack.add_world("Deep", 0)
    files = saved_files(pack)
    again = packs_in(Memory()).of(contents_of(files))
    assert titles(again) == titles(pack) and saved_files(again) == files


def test_an_edit_changes_only_its_own_file(pack):
    draft = pack.draft(pack.worlds[0].levels[0])
    draft.change(replace(draft.level, rows=("@..$",)))
    files = saved_files(pack)
    assert b"@..$" in files["b/1.maze"] and files | {"b/1.maze": FILES["b/1.maze"]} == FILES


def test_levels_that_are_moved_or_added_are_saved_in_their_order(storage, pack):
    first, second = pack.worlds
    pack.move_level(second.levels[1], first.key, 0)
    pack.move_level(first.levels[1], second.key, 1)
    pack.new_level(first.key, hall(5), 1)
    pack.move_world(second.key, 0)
    again = packs_in(Memory()).of(contents_of(saved_files(pack)))
    assert titles(again) == titles(pack) and list(again.broken) == ["b/2.maze"]


def test_a_broken_level_is_named_and_mended_in_its_place(pack):
    [(file, error)] = pack.broken.items()
    assert error.startswith("b/2.maze:") and pack.can_mend(file)
    level = pack.mend(file).level
    assert (level.rows, level.author) == (("@..$", "..##", "...."), "Ann")
    assert titles(pack)[0] == ["One", "Two", "3"] and not pack.broken
    assert list(contents_of(saved_files(pack)).broken) == ["a/keyless.maze"]
    pack.undo()
    assert saved_files(pack) == FILES


def test_a_level_with_a_flaw_opens_as_it_is(pack):
    assert pack.draft(pack.worlds[1].levels[-1]).level.rows == ("@A$",)


@pytest.mark.parametrize(
    ("text", "rows"),
    [(b"titel: Slip\n  #.$\n  ###", ("#@$", "###")), (b"Some words.", None), (b"#" * 300, None)],
)
def test_what_is_made_out_in_a_broken_file(text, rows):
    level = salvaged("a.maze", text)
    assert (level and level.rows) == rows


def test_broken_settings_are_kept_until_they_are_discarded(storage):
    files = {"pack.toml": b'title = "Caves', "a/1.maze": b"@$\n"}
    pack = packs_in(storage).of(contents_of(files))
    assert list(pack.broken) == ["pack.toml"] and saved_files(pack) == files
    pytest.raises(InputError, pack.mend, "pack.toml")
    pack.set_text("title", "Mended")
    assert files["pack.toml"] in saved_files(pack).values()
    pack.discard("pack.toml")
    assert set(saved_files(pack)) == set(files) and not contents_of(saved_files(pack)).broken


def test_the_same_zip_opens_the_same_pack_until_that_has_changed(storage, pack):
    assert packs_in(storage).of(contents_of(FILES)).name == pack.name
    pack.draft(pack.outline.levels[0]).change(hall(4))
    fresh = packs_in(storage).of(contents_of(FILES))
    assert fresh.name != pack.name and saved_files(fresh) == FILES


def test_a_deleted_draft_does_not_come_back_from_the_zip(storage, pack):
    storage.tab().drafts.delete(pack.draft(pack.outline.levels[0]))
    assert "b/1.maze" not in saved_files(pack)


def test_deleting_a_pack_leaves_what_was_edited_or_taken_out(storage, pack):
    edited, removed, seen, *_ = pack.outline.levels
    pack.draft(edited).change(hall(4))
    pack.remove_level(removed)
    pack.draft(seen)
    packs_in(storage).delete(pack.name)
    assert not packs_in(storage).listed()
    assert {listing.name for listing in storage.tab().drafts.listed()} == {edited, removed}


def test_a_zip_that_does_not_fit_opens_whole_and_is_stored_when_there_is_room(storage):
    session, storage.full = storage.tab(), True
    pack = PackDrafts(session.records, session.drafts).of(contents_of(FILES))
    assert session.notices[-1] == NO_ROOM and pack.at_risk and saved_files(pack) == FILES
    storage.full = False
    session.records.retry()
    assert saved_files(packs_in(storage).open(pack.name)) == FILES


def test_leaving_out_a_pack_file_with_too_long_a_title_gives_a_zip_that_opens_whole(storage):
    files = {"pack.toml": f'title = "{"x" * 150}"'.encode(), "1.maze": b"@$\n"}
    pack = packs_in(storage).of(contents_of(files))
    assert saved_files(pack) == files
    pack.discard("pack.toml")
    again = contents_of(saved_files(pack))
    assert not again.broken and again.info.title == "x" * 100


def test_a_broken_pack_file_is_not_set_aside_over_an_earlier_one(storage):
    files = {"pack.toml": b"[[ new", "pack.toml.broken": b"[[ old", "1.maze": b"@$\n"}
    pack = packs_in(storage).of(contents_of(files))
    pack.set_text("title", "Caves")
    assert set(files.values()) < set(saved_files(pack).values())


def test_a_level_with_no_title_is_called_by_its_place_and_comes_back_with_none(storage):
    pack = three_halls(storage)
    pack.new_level(pack.worlds[0].key, replace(hall(5), title=""), 1)
    files = saved_files(pack)
    again = packs_in(Memory()).of(contents_of(files))
    world = again.worlds[0]
    name = world.levels[1]
    assert titles(again) == titles(pack) and saved_files(again) == files
    for index in 1, 0, 2:
        again.move_level(name, world.key, index)
        played = again.pack().entries[index].level
        assert played.title == again.level_title(name) == f"Level {index + 1}"


def test_a_packs_own_zip_opens_that_pack_and_an_older_one_is_told_apart(storage):
    pack = three_halls(storage)
    pack.set_text("title", "Halls")
    pack.new_level(pack.worlds[0].key, replace(hall(5), title=""))
    saved = contents_of(saved_files(pack))
    assert packs_in(storage).of(saved).name == pack.name
    pack.set_text("author", "Ann")
    older = packs_in(storage).of(saved)
    packs = packs_in(storage)
    listed = {listing.name: listing.title for listing in packs.listed()}
    assert listed == {pack.name: "Halls", older.name: "Halls (2)"}


def test_a_drafts_file_is_named_by_the_same_rule_as_a_packs(storage):
    assert storage.tab().drafts.add(hall(1, "Con")).suggested_name == "con-level.maze"
