"""Going between the site's own pack and those on the shelf."""

from dataclasses import replace

import pytest

from tests.support.desk import Desk, win
from tests.support.packs.small import small_pack


@pytest.fixture
def playing(desk):
    desk.app.router.switch_pack(desk.app.session.shelf.put(small_pack((1, 2, 3))))
    desk.wait()
    return desk


def labels(desk):
    return [button.action.label for button in desk.scene.buttons]


def test_a_pack_is_there_after_a_restart_and_under_open_once_it_is_left(playing, tmp_path):
    win(playing, "R")
    playing.press("return")
    playing.click("Next world")
    desk = Desk(tmp_path)
    assert "Corridor 2" in desk.status
    desk.click("Levels", "Home")
    assert desk.app.session.pack is desk.host.pack
    desk.click("Levels", "Open", "Packs you have played")
    assert desk.scene.buttons[0].action.value == "1 of 3"
    desk.click("1. Islands")
    assert "Corridor 2" in desk.status
    desk.click("Menu", "Back to Treasure Maze")
    assert Desk(tmp_path).app.session.shelved is None


def test_removing_the_pack_in_play_asks_and_then_leads_to_the_sites_own(playing):
    remove = "Open", "Packs you have played", "Remove a pack", "1. Islands"
    playing.click("Levels", *remove, "Cancel")
    assert not playing.app.session.shelf.is_empty()
    playing.click("Close", *remove, "Remove")
    assert playing.app.session.pack is playing.host.pack
    playing.click("Levels")
    assert "Home" not in labels(playing)
    playing.click("Open")
    assert "Packs you have played" not in labels(playing)


def test_a_change_on_disk_is_to_the_sites_own_pack(playing):
    playing.drop(replace(playing.host.pack, entries=playing.host.pack.entries[:3]))
    assert "Corridor 1" in playing.status
    playing.click("Levels", "Home", "Levels")
    assert "0 of 3 solved" in playing.status
