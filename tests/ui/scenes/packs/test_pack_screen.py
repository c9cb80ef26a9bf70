"""Making a pack in the game."""

import io
from zipfile import ZipFile

import pygame
import pytest

from game.maze import Level
from game.maze.pack_file.archive import read_zip, write_zip
from game.maze.pack_file.linking import pack_from_link
from game.maze.pack_info import Colours, ExtraMode
from game.session.files import File
from game.ui.drawing.looks import derive
from game.ui.host import Stored
from game.ui.scenes.packs.glance import Glance
from game.ui.scenes.packs.pack_list import pack_drafts
from game.ui.widgets.packs.sliders import Channel
from tests.support.desk import Desk
from tests.support.fake_browser import FakeBrowser
from tests.support.packs.making import making_a_pack
from tests.support.packs.stored import contents_of


@pytest.fixture
def pack(desk):
    return making_a_pack(desk)


def order(pack):
    """The levels' titles, a word a world."""
    worlds = ("".join(pack.level(name).title for name in world.levels) for world in pack.worlds)
    return " ".join(worlds)


def box(desk, label):
    return next(button for button in desk.scene.buttons if button.action.label == label).rect


def focus(desk, label):
    (found,) = (button for button in desk.scene.buttons if button.action.label == label)
    desk.scene.focus_on(found.action.id)


def finger(desk, kind, at, seconds=0):
    width, height = desk.app.context.canvas.rect.size
    desk.send(kind, finger_id=0, x=at[0] / width, y=at[1] / height)
    desk.wait(seconds)


def test_a_level_is_dragged_within_and_between_worlds_and_each_drag_is_one_undo(desk, pack):
    desk.drag(box(desk, "1. A").center, box(desk, "3. C").midleft)
    assert order(pack) == "BAC D"
    desk.drag(box(desk, "3. C").center, box(desk, "1. D").midright)
    assert order(pack) == "BA DC" and "Moved C to 2 of 2 in Crater" in desk.status
    desk.drag(box(desk, "Crater").center, box(desk, "Dock").topleft)
    assert order(pack) == "DC BA"
    desk.press("z", "z", "z", "y")
    assert order(pack) == "BAC D"


def test_keys_move_and_remove_what_has_the_focus(desk, pack):
    focus(desk, "1. A")
    for key, after in ("right", "BAC D"), ("down", "BC AD"), ("left", "BCA D"), ("up", "BCA D"):
        desk.press(f"shift+{key}")
        assert order(pack) == after
    told = []
    desk.app.context.tell = told.append
    desk.press("delete")
    assert told == ["A is out of the pack, and still among your drafts."]
    assert "Button: 2. C" in desk.status
    focus(desk, "Dock")
    desk.press("shift+down")
    assert order(pack) == "D BC"


def test_a_finger_scrolls_unless_it_rests_first_and_then_scrolls_at_the_edge(tmp_path):
    desk = Desk(tmp_path, size=(390, 450))
    pack = making_a_pack(desk)
    x, y = box(desk, "1. A").center
    finger(desk, pygame.FINGERDOWN, (x, y))
    finger(desk, pygame.FINGERMOTION, (x, y - 40), seconds=0.5)
    finger(desk, pygame.FINGERUP, (x, y - 40))
    assert order(pack) == "ABC D" and box(desk, "1. A").centery == pytest.approx(y - 40)
    foot = 380, desk.scene.middle.bottom - 1
    finger(desk, pygame.FINGERDOWN, (x, y - 40), seconds=0.5)
    finger(desk, pygame.FINGERMOTION, foot, seconds=0.3)
    finger(desk, pygame.FINGERUP, foot)
    assert order(pack) == "BC DA" and not desk.scene.scroll(100)


def test_a_flag_leads_to_its_level_whose_editor_leads_back_even_after_a_reload(
    desk, pack, tmp_path
):
    assert "2 worlds, 4 levels. 1 flag." in desk.status
    desk.click("Flags", "Crater: D")
    assert "tie for par" in desk.status
    desk.click("Edit", "Chest")
    desk.stroke((0, 0))
    desk = Desk(tmp_path)
    desk.click("Back to the pack")
    assert desk.scene.pack.level(pack.worlds[1].levels[0]).rows == ("..@.$",)
    assert "Pack: Moon Base" in Desk(tmp_path).status


def test_deleting_a_draft_names_its_pack_first(desk, pack):
    desk.click("2. B", "Edit", "Files and sharing", "Delete this draft")
    assert 'It is a level of "Moon Base"' in desk.status
    desk.click("Delete")
    assert order(desk.scene.pack) == "AC D"


def test_drafts_are_added_in_the_order_that_they_are_chosen(desk, pack):
    for title in "EFG":
        desk.app.session.drafts.of(Level(("@$",), title=title))
    desk.click("Add levels", "From my drafts", "2. F", "1. G", "3. E", "1. G", "Done")
    assert order(pack) == "ABCFE D"


def test_colours_show_as_a_slider_moves_with_a_warning_and_are_stored_when_it_stops(desk, pack):
    desk.click("Dock", "Look", "Colours", "Type it")
    desk.type("wall")
    assert "Type a colour" in desk.status
    desk.press("ctrl+a")
    desk.type("#333")
    before = pack.worlds[0].info.look
    assert before.wall == "#333333" and "hard to tell" not in desk.status
    track = desk.scene._tracks[Channel.LIGHTNESS]
    desk.send(pygame.MOUSEBUTTONDOWN, pos=track.midleft, button=1, clicks=1)
    desk.send(pygame.MOUSEMOTION, pos=track.topright, rel=(0, 0), buttons=(1, 0, 0))
    desk.wait()
    white = before._replace(wall="#ffffff")
    assert desk.scene.palette == derive(white) and "hard to tell apart" in desk.status
    assert pack.worlds[0].info.look == before
    desk.send(pygame.MOUSEBUTTONUP, pos=track.topright, button=1)
    desk.click("Done")
    assert pack.worlds[0].info.look == white and "2 flags" in desk.status


def test_what_the_cards_set_is_in_the_zip_and_in_the_link(tmp_path):
    desk = Desk(tmp_path, host=FakeBrowser)
    making_a_pack(desk)
    desk.click("Pack", "Author")
    desk.type("Zoë")
    desk.click("Modes", "Endless", "Done", "Close", "Crater", "Side path", "Intro")
    desk.type("Mind the edge.")
    desk.click("Close", "Save", "Share", "Copy")
    (file,) = desk.host.files.downloads
    assert file.name == "moon-base.zip"
    for contents in read_zip(file.data, file.name), pack_from_link(desk.host.clipboard):
        info = contents.info
        assert [entry.level.title for entry in contents.entries] == list("ABCD")
        assert info.author == "Zoë" and set(ExtraMode) - set(info.modes) == {ExtraMode.ENDLESS}
        assert (info.worlds[1].side, info.worlds[1].intro) == (True, "Mind the edge.")


def test_a_card_outlives_what_another_tab_removes(desk, pack):
    desk.click("1. D")
    pack_drafts(desk.app.context).open(pack.name).remove_world(pack.worlds[1].key)
    desk.host.incoming.append(Stored())
    desk.wait()
    assert "no longer in the pack" in desk.status
    desk.click("Close")
    assert "1 world, 3 levels" in desk.status


def test_the_flags_outlive_a_level_that_another_tab_removes(desk, pack):
    desk.click("Flags")
    pack_drafts(desk.app.context).open(pack.name).remove_world(pack.worlds[1].key)
    desk.host.incoming.append(Stored())
    desk.wait()
    desk.click("Crater: D")
    assert "no longer in the pack" in desk.status


def test_a_broken_file_of_a_zip_is_flagged_with_its_place_and_can_be_mended(desk):
    data = io.BytesIO()
    with ZipFile(data, "w") as archive:
        archive.writestr("1.maze", "@$")
        archive.writestr("2.maze", "@.?$")
    desk.drop(File("slip.zip", data.getvalue()))
    desk.click("Edit", "Flags", "2.maze")
    assert "2.maze:1:3: unknown symbol" in desk.status
    desk.click("Mend it", "Back to the pack")
    assert "2 levels" in desk.status and not desk.scene.pack.broken


def test_a_deleted_pack_is_gone_and_its_drafts_stay(desk, pack, tmp_path):
    desk.click("Pack", "Delete this pack", "Delete")
    assert "A pack is a whole game" in desk.status
    assert len(desk.app.session.drafts.listed()) == 4
    assert "Pack" not in Desk(tmp_path).status


def test_a_large_pack_has_buttons_only_near_the_view_and_tab_reaches_its_end(desk, pack):
    names = [desk.app.session.drafts.add(Level(("@$",), title="E")).name for _ in range(70)]
    pack.add_levels(names, pack.worlds[1].key)
    desk.scene.refresh()
    assert len(desk.scene.buttons) < 50
    desk.press(*["tab"] * 79)
    assert "Button: 71. E" in desk.status


def test_a_level_is_listed_drawn_and_tested_in_its_worlds_look(desk, pack, tmp_path):
    colours = Colours("#336699", "#eeeeee")
    pack.set_look(pack.worlds[1].key, colours)
    desk.scene.refresh()
    desk.wait()
    desk.click("Flags")
    assert desk.scene.buttons[0].action.picture_palette == derive(colours)
    desk.click("Crater: D", "Edit")
    desk.scene.editing.set_look("crypt")
    desk = Desk(tmp_path, host=FakeBrowser)  # which has not fetched the part for packs
    desk.app.router.edit(desk.app.session.drafts.open())
    desk.wait()
    assert desk.scene.palette == derive(colours)
    desk.click("Test")
    assert desk.scene.game.mode.in_editor and desk.scene.palette == derive(colours)


@pytest.mark.parametrize("damage", [{"folders": []}, {"info": "7"}, {"info": ""}])
def test_a_level_whose_world_cannot_be_read_keeps_the_drafts_look(desk, pack, damage):
    desk.click("1. D", "Edit")
    desk.scene.editing.set_look("crypt")
    desk.app.session.records.write(f"pack/{pack.name}", **damage)
    desk.host.incoming.append(Stored())
    desk.wait()
    assert desk.scene.palette.name == "crypt"


def test_deleting_a_pack_from_a_zip_says_that_its_unedited_levels_go_too(desk):
    desk.drop(File("caves.zip", write_zip(contents_of({"1.maze": "@$"}))))
    desk.click("Edit", "Pack", "Delete this pack")
    assert "came from its zip or link go with it" in desk.status
    desk.click("Delete")
    assert not desk.app.session.drafts.listed()


@pytest.mark.parametrize(
    "limit", ["archive.MAX_LEVELS", "unzipping.MAX_ZIP_BYTES", "reading.MAX_BYTES"]
)
def test_saving_past_a_limit_says_so_and_can_still_give_every_file(tmp_path, monkeypatch, limit):
    desk = Desk(tmp_path, host=FakeBrowser)
    pack = making_a_pack(desk)
    monkeypatch.setattr(f"game.maze.pack_file.{limit}", 3)
    desk.click("Save")
    assert "Too large to open again" in desk.status and not desk.host.files.downloads
    desk.click("Save anyway")
    assert desk.host.files.downloads == [("moon-base.zip", write_zip(pack.contents()))]


def test_a_refusal_to_publish_names_the_world_and_leads_to_the_level(desk, pack):
    pack.new_level(pack.worlds[1].key, Level(("@#$",)))
    desk.click("Publish")
    desk.wait(0.1)
    assert "Level 2 in Crater: " in desk.status
    desk.click("Go to the level")
    assert desk.status.startswith("Level 2. Level 2 of 2 in Crater")
    desk.click("Edit")
    assert desk.scene._draft_title() == "Level 2"


def test_deleting_a_draft_after_a_reload_leads_to_its_pack_where_undo_says_what_it_did(
    desk, pack, tmp_path
):
    desk.click("1. D", "Edit")
    desk = Desk(tmp_path)
    desk.click("Files and sharing", "Delete this draft")
    assert "cannot be undone" in desk.status
    desk.click("Delete")
    assert order(desk.scene.pack) == "ABC "
    told = []
    desk.app.context.tell = told.append
    desk.press("z", "z", "y")
    assert told == [
        "Undone: a change to a level that has since been deleted.",
        "Undone: adding C.",
        "Redone: adding C.",
    ]


def test_the_flags_say_which_stop_publish_and_publish_says_how_many_remain(desk, pack):
    def at_once(pack):
        yield "Making the archive.", 0
        return b"site"

    pack.new_level(pack.worlds[1].key, Level(("@..",)))
    desk.scene.refresh()
    desk.wait(0.5)
    desk.click("Flags")
    assert [each.value.startswith("Stops Publish.") for each in desk.scene.actions()] == [
        False,
        True,
    ]
    desk.host.publish = at_once
    desk.click("Close", "Undo", "Publish")
    desk.wait(0.2)
    assert "Ready to publish" in desk.status and "still has 1 flag." in desk.status


def test_the_curve_joins_the_main_path_across_worlds_and_not_a_side_path(desk, pack):
    for side, lengths in (False, [4]), (True, [3, 1]):
        pack.set_side(pack.worlds[1].key, side)
        lines = Glance(pack).curve().lines(pygame.FRect(0, 0, 100, 100))
        assert list(map(len, lines)) == lengths


def test_colours_start_as_those_of_the_built_in_look(desk, pack):
    desk.click("Dock", "Look")
    before = desk.scene.palette
    desk.click("Colours")
    for part in "top", "floor", "void", "accent", "bar":
        assert getattr(desk.scene.palette, part) == getattr(before, part)
