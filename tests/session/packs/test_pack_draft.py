"""Making a pack, and keeping it through restarts, other tabs, imports and a full disk."""

import json
from random import Random

import pytest

from game.maze import InputError, Level
from game.maze.pack_info import Colours, ExtraMode
from game.session.packs.pack_drafts import PackDrafts
from game.session.store import exports
from game.session.store.drafts import NEW_LEVEL
from game.session.worlds import worlds_of
from tests.support.memory import Memory, import_into
from tests.support.packs.stored import hall, packs_in, three_halls, titles

HALLS = [["Hall 1", "Hall 2"], ["Hall 3"]]


def test_a_pack_is_stored_as_it_changes_and_plays_as_it_was_set(storage):
    pack = three_halls(storage)
    deep = pack.worlds[1].key
    pack.set_text("title", ' "Halls"\tof mine ')
    pack.set_text("ending", "The\nend")
    pack.set_modes([ExtraMode.EDITOR, ExtraMode.DAILY])
    pack.set_look(deep, Colours(wall="ABC"))
    pack.set_world_text(deep, "intro", "Down we go.")
    pack.set_side(deep, True)
    [listing] = packs_in(storage).listed()
    assert (listing.title, listing.levels) == ('"Halls" of mine', 3)
    played = packs_in(storage).open(listing.name).pack()
    assert (played.info.ending, played.info.modes) == ("The\nend", ("daily", "editor"))
    assert played.info.worlds[1].look == Colours(wall="#aabbcc")
    worlds = [(w.title, w.intro, w.side, len(w.entries)) for w in worlds_of(played)]
    assert worlds == [("World 1", "", False, 2), ("Deep", "Down we go.", True, 1)]
    assert [pack.world_title(world.key) for world in pack.worlds] == ["World 1", "Deep"]


def test_what_a_file_could_not_hold_is_refused(storage):
    pack = packs_in(storage).new()
    key = pack.worlds[0].key
    with pytest.raises(InputError, match="may have 100 characters; this has 101"):
        pack.set_text("title", "x" * 101)
    for look in "moon", Colours(wall="red"):
        pytest.raises(InputError, pack.set_look, key, look)
    assert not pack.can_undo and not pack.pack().entries


def test_a_level_is_shifted_through_the_worlds_and_stops_at_the_end(storage):
    pack = three_halls(storage)
    name, seen = pack.worlds[0].levels[0], []
    for _ in range(4):
        pack.shift_level(name, 1)
        seen.append([world.levels.index(name) for world in pack.worlds if name in world.levels])
    assert seen == [[1], [0], [1], [1]]
    for _ in range(4):
        pack.shift_level(name, -1)
    assert titles(pack) == HALLS


def test_every_change_is_undone_and_redone_after_a_restart(storage):
    pack, random = three_halls(storage), Random(1)
    outlines = [pack.outline]
    for number in range(30):
        world, level = random.choice(pack.worlds).key, random.choice(pack.outline.levels)
        change, *arguments = random.choice(
            [
                (pack.add_world, "New", 0),
                (pack.move_world, world, random.randrange(3)),
                (pack.move_level, level, world, random.randrange(3)),
                (pack.set_text, "ending", f"Line\n{number}"),
                (pack.new_level, world),
            ]
        )
        change(*arguments)
        if pack.outline != outlines[-1]:
            outlines.append(pack.outline)
    pack = packs_in(storage).open(pack.name)
    for outline in reversed(outlines[:-1]):
        pack.undo()
        assert pack.outline == outline
    for outline in outlines[1:]:
        pack.redo()
        assert pack.outline == outline
    assert len(outlines) > 15 and not pack.can_redo


def test_editing_a_level_edits_it_in_the_pack_even_in_two_tabs_at_once(storage):
    pack = three_halls(storage)
    name, report = pack.outline.levels[0], pack.report
    assert not pack.sync() and pack.report is report
    here, there = pack.draft(name), storage.tab().drafts.open(name)
    there.change(hall(7))
    here.change(hall(8))
    assert pack.sync() and pack.level(name) == hall(8) and pack.report is not report
    assert "Hall 7" in [listing.title for listing in storage.tab().drafts.listed()]


def test_with_no_room_for_both_another_tabs_level_is_not_written_over(storage):
    pack = three_halls(storage)
    name = pack.outline.levels[0]
    here = pack.draft(name)
    storage.tab().drafts.open(name).change(hall(7))
    storage.full = True
    here.change(hall(8))
    assert here.name != name and pack.sync() and pack.level(name) == hall(7)


def test_a_level_that_another_tab_has_just_deleted_still_opens(storage):
    pack, drafts = three_halls(storage), storage.tab().drafts
    name = pack.outline.levels[0]
    drafts.delete(drafts.open(name))
    assert pack.draft(name).level == hall(1) and not pack.sync()


def test_two_tabs_keep_each_others_changes(storage):
    here = three_halls(storage)
    there, deep = packs_in(storage).open(here.name), here.worlds[1].key
    there.remove_world(deep)
    here.move_level(here.outline.levels[0], deep)
    here.set_text("title", "Halls")
    there.sync()
    assert (there.title, titles(there)) == ("Halls", HALLS[:1])


def test_a_change_that_waited_for_room_is_kept_beside_another_tabs(storage):
    name, session = three_halls(storage).name, storage.tab()
    here = PackDrafts(session.records, session.drafts).open(name)
    storage.full = True
    here.set_text("title", "Here")
    assert here.at_risk and session.drafts.at_risk
    storage.full = False
    packs_in(storage).open(name).set_text("title", "There")
    session.records.retry()
    assert {listing.title for listing in packs_in(storage).listed()} == {"Here", "There"}
    assert not session.drafts.at_risk


def test_a_draft_knows_its_packs_and_leaves_them_when_deleted(storage):
    pack, drafts = three_halls(storage), storage.tab().drafts
    draft = drafts.open(pack.outline.levels[2])
    assert drafts.packs_using(draft) == {pack.name: "Untitled pack"}
    drafts.delete(draft)
    assert pack.sync() and titles(pack) == [HALLS[0], []]
    assert packs_in(storage).listed()[0].levels == 2


def test_a_new_draft_is_never_a_packs_blank_level(storage):
    pack = packs_in(storage).new()
    names = [pack.new_level(pack.worlds[0].key).name for _ in range(2)]
    assert len({*names, storage.tab().drafts.of(NEW_LEVEL).name}) == 3


def test_a_flawed_level_is_saved_but_not_played(storage):
    pack = three_halls(storage)
    pack.new_level(pack.worlds[0].key, Level(("@A$",)))
    assert (len(pack.contents().entries), len(pack.pack().entries)) == (4, 3)


def test_an_import_brings_a_pack_and_keeps_both_where_a_level_differs(storage):
    pack, other = three_halls(storage), Memory()
    summary = other.tab().import_progress(exports.export(storage.tab().records))
    assert summary == "It brought 3 drafts, 1 pack."
    pack.draft(pack.outline.levels[2]).change(hall(9))
    for _ in range(2):
        import_into(other, storage)
    packs = [packs_in(other).open(listing.name) for listing in packs_in(other).listed()]
    ours, theirs = sorted(packs, key=titles)
    assert (titles(ours), titles(theirs)) == (HALLS, [HALLS[0], ["Hall 9"]])
    theirs.undo()
    theirs.redo()
    assert titles(theirs) == [HALLS[0], ["Hall 9"]]


@pytest.mark.parametrize("damage", [{"outline": "[1, 2, 3]"}, {"outline": ""}, {"source": "[]"}])
def test_a_damaged_pack_is_set_aside(storage, damage):
    name = three_halls(storage).name
    storage.texts[f"pack/{name}"] = json.dumps(json.loads(storage.texts[f"pack/{name}"]) | damage)
    assert packs_in(storage).open(name) is None
    assert storage.tab().records.keys("aside/") and not packs_in(storage).listed()
