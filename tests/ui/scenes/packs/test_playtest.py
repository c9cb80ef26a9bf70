"""Playing a pack through, on progress that is thrown away."""

from dataclasses import replace

import pytest

from game.maze import format_level
from game.session.files import File
from game.session.store.places import PlaceKind
from game.ui.host import Back
from game.ui.scenes.editor.editor import Editor
from game.ui.scenes.packs.playtest import play_through
from tests.support.desk import win
from tests.support.packs.small import corridor, small_pack


def stored(desk):
    return {key: desk.host.storage.get(key) for key in desk.host.storage.names()}


@pytest.fixture
def start(desk):
    """The screen from which a play-through has begun."""
    desk.press("l")
    screen = desk.scene
    play_through(desk.app.context, small_pack())
    desk.wait()
    return screen


def test_the_whole_pack_is_met_as_a_newcomer_meets_it_and_nothing_is_stored(desk, start):
    before = stored(desk)
    for _ in range(2):
        assert "Islands" in desk.status
        assert "The tide is out." in desk.status
        win(desk, "R")
        desk.press("return")
        assert desk.status.startswith("Shore complete")
        desk.click("Next world")
        win(desk, "RR")
        desk.press("return")
        assert "All ashore." in desk.status
        desk.click("Back to the pack")
        assert desk.scene is start
        assert stored(desk) == before
        play_through(desk.app.context, small_pack())
        desk.wait()


@pytest.mark.parametrize("way", [["Ending"], ["Map", "See the ending"]])
def test_the_ending_can_be_seen_at_once(desk, start, way):
    desk.click("Levels", *way)
    assert desk.status.startswith("Every chest is found.")
    assert "All ashore." in desk.status


@pytest.mark.parametrize(
    "way", [["End test"], ["Levels", "End test"], ["Levels", "Map", "Menu", "Back to the pack"]]
)
def test_each_screen_leads_back(desk, start, way):
    desk.click(*way)
    assert desk.scene is start
    assert desk.app.context.session is desk.app.session


def test_the_hosts_back_button_closes_screens_and_then_the_play_through(desk, start):
    desk.click("Levels")
    desk.app.controls.handle(Back())
    assert desk.app.context.session.is_play_through
    assert desk.app.router.depth
    desk.app.controls.handle(Back())
    assert desk.scene is start


def test_what_is_opened_or_edited_meanwhile_is_kept(desk, start):
    desk.click("Levels")
    desk.press("e")
    assert isinstance(desk.scene, Editor)
    assert desk.scene.session is desk.app.session
    assert desk.app.session.places.last().kind is PlaceKind.DRAFT
    desk.app.router.choose_level()
    play_through(desk.app.context, small_pack())
    desk.drop(File("mine.maze", format_level(corridor(7)).encode()))
    assert desk.app.session.places.last().level == corridor(7)


def test_a_change_on_disk_waits_until_it_is_over(desk, start):
    changed = replace(desk.app.session.pack, entries=desk.app.session.pack.entries[:3])
    desk.drop(changed)
    assert "Corridor 1" in desk.status
    desk.click("End test")
    assert "0 of 3 solved" in desk.status


def test_an_empty_pack_says_so(desk):
    play_through(desk.app.context, small_pack(()))
    assert desk.status.startswith("Nothing to play yet")
