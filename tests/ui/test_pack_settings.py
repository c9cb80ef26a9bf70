"""What `pack.toml` changes in the game: its name, its looks and its modes."""

from datetime import date

import pytest
from PIL import Image

from game.maze import Level
from game.maze.links import from_link, link_in
from game.session.modes import Daily, Endless
from game.session.modes.resuming import recent_levels
from game.ui.drawing.theme import BUILT_IN
from tests.support.desk import Desk
from tests.support.files.moon_pack import MOON, write_pack

HALL = Level(("@....$",), title="Garden hall")
DAY = date(2027, 1, 1)


@pytest.fixture
def moon(tmp_path):
    return Desk(tmp_path, write_pack(tmp_path / "moon"))


def change(desk, tmp_path, toml):
    write_pack(tmp_path / "moon", toml)
    desk.host.poll()
    desk.wait()


def labels(desk):
    shown = [button.action for button in desk.scene.buttons]
    return {action.label for action in (*shown, *desk.scene.hidden)}


def test_the_game_goes_by_the_packs_name(moon):
    moon.click("Menu")
    assert moon.status == "Moon Base. Gather the supplies before the air runs out. By Ada"
    moon.click("Close")
    moon.walk("RR")
    moon.press("return")
    moon.host.site = "https://example.org/moon/"
    copied = []
    moon.host.copy = lambda text: not copied.append(text)
    moon.click("Challenge", "Copy")
    assert copied[0].startswith("Can you beat 2 steps in Moon Base? https://example.org/moon/#v1.")
    assert from_link(link_in(copied[0])).run.moves == "RR"
    moon.app.router.play(Daily(HALL, DAY))
    moon.walk("RRRRR")
    moon.press("return")
    moon.click("Copy result", "Copy")
    assert copied[1].startswith("Moon Base 2027-01-01 (easy): 5 steps")


def test_a_long_description_is_behind_a_button(moon, tmp_path):
    change(moon, tmp_path, f'description = "{"Far away. " * 40}"')
    moon.click("Menu")
    assert "Far away" not in moon.status
    moon.click("About")
    assert moon.status.count("Far away") == 40


def test_what_has_no_look_of_its_own_has_the_packs_first(moon, tmp_path):
    change(moon, tmp_path, MOON.replace('"daily"', '"daily", "editor"'))
    own = moon.scene.palette
    assert (own.name, own.top, own.floor) == ("plain", "#8792a6", "#232838")
    moon.click("Levels", "Next world")
    assert moon.scene.palette == BUILT_IN["glacier"]
    for way in ["Next world"], ["Daily", "Calendar"], ["Back", "Levels", "Create", "Editor"]:
        moon.click(*way)
        assert moon.scene.palette == own
    moon.app.router.play(Daily(HALL, DAY))
    assert moon.scene.palette == own


def test_render_follows_the_pack(cli, tmp_path):
    write_pack(tmp_path / "moon")
    assert cli("render", "moon/dock/a.maze", "a.png").returncode == 0
    colours = {colour for _, colour in Image.open(tmp_path / "a.png").getcolors(100_000)}
    assert {(0x87, 0x92, 0xA6), (0x23, 0x28, 0x38)} <= colours


def test_the_game_follows_a_change_and_keeps_the_run(moon, tmp_path):
    moon.walk("R")
    change(moon, tmp_path, MOON.replace("Moon", "Mars").replace("#232838", "#5a2010"))
    assert moon.host._window.title == "Mars Base" and moon.scene.game.run.moves == "R"
    assert bytes.fromhex("5a2010") * 20 in moon.pixels()
    change(moon, tmp_path, "titel = 1")
    assert "pack.toml:1:1: unknown key" in moon.reported.status


def test_a_mode_that_is_not_offered_has_no_button_or_key(moon, tmp_path):
    change(moon, tmp_path, "modes = []")
    others = {"Daily", "Calendar", "Endless", "Create", "Edit a copy"}
    moon.click("Menu")
    assert not labels(moon) & others
    moon.click("Close", "Levels")
    moon.press("e", "c")
    assert moon.status.startswith("Levels.") and not labels(moon) & others


@pytest.mark.parametrize("mode", [Daily(HALL, DAY), Endless(HALL, 1), None])
def test_a_place_in_a_withdrawn_mode_is_not_resumed_and_nothing_is_lost(tmp_path, mode):
    def published(toml):
        write_pack(tmp_path / "moon", toml)
        return Desk(tmp_path, tmp_path / "moon", live=False)

    desk = published("")
    if mode:
        desk.app.router.play(mode)
        desk.walk("RR")
    else:
        desk.click("Levels", "Create", "Editor")
        desk.stroke((0, 1))
    stored = desk.app.session.records.read_all("")
    desk = published("modes = []")
    assert desk.scene.game.mode.entry_name and not list(recent_levels(desk.app.session))
    session = published("").app.session
    assert list(recent_levels(session)) == ([mode] if mode else [])
    kept = [key for key in stored if not key.startswith("place/")]
    assert kept and all(session.records.read(key) == stored[key] for key in kept)


def test_a_mode_that_is_withdrawn_while_it_is_played_ends(moon, tmp_path):
    moon.app.router.play(Daily(HALL, DAY))
    change(moon, tmp_path, MOON.replace('"daily"', ""))
    assert moon.scene.game.mode.entry_name == "dock/a.maze"
