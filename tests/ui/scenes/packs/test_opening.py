"""Opening a pack's zip or link."""

import io
from dataclasses import replace
from zipfile import ZipFile

import pytest

from game.maze.pack_file.archive import write_zip
from game.maze.pack_file.contents import PackContents
from game.maze.pack_file.linking import pack_to_fragment
from game.maze.pack_info import Colours
from game.session.files import File
from game.ui.host import Fetch, Link, Part
from tests.support.desk import Desk, win
from tests.support.fake_browser import FakeBrowser
from tests.support.packs.small import small_pack


def contents(*args, **kwargs):
    pack = small_pack(*args, **kwargs)
    return PackContents(pack.info, pack.entries)


def zipped(*args, **kwargs):
    return File("islands.zip", write_zip(contents(*args, **kwargs)))


def with_file(file, name, text):
    buffer = io.BytesIO(file.data)
    with ZipFile(buffer, "a") as archive:
        archive.writestr(name, text)
    return File(file.name, buffer.getvalue())


def choices(desk):
    return [action.label for action in desk.scene.actions()]


def shelved_sizes(desk):
    return [len(shelved.pack.entries) for shelved in desk.app.session.shelf.packs()]


def test_a_zip_says_what_it_holds_and_is_stored_only_once_it_is_played(desk):
    desk.drop(zipped())
    assert desk.status == "Islands. 2 levels in 2 worlds, by Ada."
    assert choices(desk) == ["Play", "Edit"]
    assert not shelved_sizes(desk)
    desk.press("return")
    assert "The tide is out." in desk.status
    win(desk, "R")
    desk.drop(zipped())
    assert "You have solved 1." in desk.status
    desk.click("Play")
    assert shelved_sizes(desk) == [2]


def test_a_link_opens_whether_it_is_followed_or_pasted(desk):
    link = pack_to_fragment(contents())
    desk.drop(Link(f"#{link}"))
    assert desk.status.startswith("Islands.")
    desk.click("Close", "Levels", "Open", "Paste text or a link")
    desk.type(f"My game! https://example.org/#{link} Enjoy")
    desk.wait(0.05)
    desk.click("Play")
    assert "Corridor 1" in desk.status


def test_a_page_fetches_the_code_for_packs_to_open_one_but_not_to_return_to_it(tmp_path):
    desk = Desk(tmp_path, host=FakeBrowser)
    desk.drop(zipped())
    assert "Fetching" in desk.status
    desk.host.end_fetch()
    desk.wait(0.05)
    desk.click("Play")
    assert desk.host.parts[Part.IMPORTERS] is Fetch.NOT_BEGUN
    desk = Desk(tmp_path, host=FakeBrowser)
    desk.click("Levels", "Open", "Packs you have played", "1. Islands")
    assert "Corridor 1" in desk.status
    assert desk.host.parts[Part.PACKS] is Fetch.NOT_BEGUN


@pytest.mark.parametrize(("choice", "sizes"), [("Update and play", [3]), ("Keep both", [3, 2])])
def test_another_version_replaces_the_first_only_if_the_player_says_so(desk, choice, sizes):
    desk.drop(zipped())
    desk.click("Play")
    desk.drop(zipped((1, 2, 3)))
    assert "another version" in desk.status
    desk.click(choice)
    assert shelved_sizes(desk) == sizes


def test_a_broken_file_is_named_with_its_place_and_the_rest_replaces_nothing(desk):
    desk.drop(zipped())
    desk.click("Play")
    desk.drop(with_file(zipped((1, 3, 4)), "2-cave/9.maze", "@..\n.?$\n"))
    assert "1 broken file: 2-cave/9.maze:2:2:" in desk.status
    assert choices(desk) == ["Edit", "Play the rest"]
    desk.click("Play the rest")
    assert shelved_sizes(desk) == [3, 2]
    assert "broken" not in desk.reported.status


def test_edit_opens_the_rest_of_a_broken_pack_even_from_a_pack_with_no_editor(desk, tmp_path):
    locked = small_pack(title="Locked")
    locked = replace(locked, info=locked.info._replace(modes=()))
    desk.app.router.switch_pack(desk.app.session.shelf.put(locked))
    desk.drop(with_file(zipped(), "2-cave/9.maze", "@?$"))
    desk.click("Edit")
    for opened in desk, Desk(tmp_path):
        opened.wait(0.05)
        assert opened.scene.pack.pack().entries == small_pack().entries


def test_a_site_with_no_editor_offers_only_to_play(desk):
    own = desk.host.pack
    desk.drop(replace(own, info=own.info._replace(modes=())))
    desk.drop(zipped())
    assert choices(desk) == ["Play"]


def test_a_damaged_zip_or_link_names_the_cause(desk):
    for item in File("cut.zip", zipped().data[:-30]), Link(pack_to_fragment(contents())[:-9]):
        desk.drop(item)
        assert "cannot be opened" in desk.status
        assert "cut off" in desk.status


def test_what_only_a_designer_needs_to_know_is_not_on_the_card(desk):
    pack = contents()
    first, second = pack.info.worlds
    faint = first._replace(look=Colours("#6188c0", "#6188c1"))
    pack = replace(pack, info=pack.info._replace(worlds=(faint, second)))
    desk.drop(File("islands.zip", write_zip(pack)))
    assert desk.status == "Islands. 2 levels in 2 worlds, by Ada."
