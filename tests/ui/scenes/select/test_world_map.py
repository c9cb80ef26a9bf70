"""The map, and the story that goes with its worlds."""

import pytest

from game.session.worlds import worlds_of
from game.ui.drawing.emblems import emblem_of
from game.ui.drawing.map import chart
from game.ui.drawing.svg import layers
from tests.support.desk import Desk, win
from tests.support.files.moon_pack import write_pack

TOML = """
title = "Moon Base"
[[world]]
folder = "dock"
intro = "John wants his lunch."
relic = "Tin Cup"
[[world]]
folder = "annex"
side = true
[[world]]
folder = "core"
intro = "It hums."
"""


@pytest.fixture
def reopen(tmp_path):
    write_pack(tmp_path / "moon", TOML)
    return lambda size=(640, 480): Desk(tmp_path, tmp_path / "moon", size, live=False)


def values(desk):
    return {b.action.label: b.action.value for b in desk.scene.buttons if b.action.value}


def test_the_campaign_is_whole_at_1280_by_720_and_each_world_has_its_own_pictures(desk):
    desk.click("Levels", "Map")
    pack = desk.app.session.pack
    worlds = worlds_of(pack)
    assert list(values(desk)) == [world.title for world in worlds]
    assert not desk.scene.scroller.scrolls
    assert f"All worlds: 0 of {3 * len(pack.entries)} stars." in desk.status
    sprites = {name for world in worlds for name in emblem_of(pack.info, world.folder)[:2]}
    assert len(sprites) == 2 * len(worlds) and sprites <= set(layers())


def test_a_relic_stays_on_the_map_and_john_is_where_the_player_was(reopen):
    win(desk := reopen(), "RR")
    desk.click("Celebrate")
    assert "Relic won: Tin Cup." in desk.status
    desk.click("Next world", "Levels", "Endless", "Levels", "Map")
    assert values(desk) == {
        "Dock": "3 of 3 stars, Tin Cup won",
        "Annex": "0 of 3 stars, a side path from Dock",
        "Core": "0 of 3 stars, John is here",
    }
    _, emblems, *_ = desk.scene._chart.source
    assert [bool(emblem.relic) for emblem in emblems] == [True, False, False, False]
    desk.press("left", "left", "return")
    assert desk.status.startswith("Levels. Dock") and desk.app.router.depth == 1


def test_a_finished_side_path_leads_back_to_the_map(reopen):
    (desk := reopen()).click("Levels", "Map", "Annex", "1. a")
    win(desk, "RRRR")
    desk.click("Celebrate")
    desk.press("return")
    assert desk.status.startswith("Map.") and "Relics: 1 of 3. John is at Annex." in desk.status


def test_the_game_is_named_on_the_first_level_and_an_intro_is_over_one_level(reopen):
    desk = reopen((780, 300))
    assert desk.status.endswith("Moon Base. John wants his lunch.")
    board = desk.scene.board.rect.copy()
    desk.walk("R")
    assert desk.scene.board.rect == board
    desk.click("Levels", "Map", "Core")
    assert desk.status.endswith("It hums.")
    desk.click("1. a")
    assert desk.status.endswith("Core. It hums.")
    assert "It hums" not in reopen().status


def test_a_long_map_opens_at_john_and_is_painted_once(tmp_path, monkeypatch):
    levels = {f"{n:03} \u8ff7\u5bae {'far ' * (n % 9)}x/a": f"@{'.' * n}$" for n in range(100)}
    desk = Desk(tmp_path, write_pack(tmp_path / "pack", "", levels), (320, 568))
    desk.press("l", "[", "1", "l", "t")
    shown = [button for button in desk.scene.buttons if button.rect and button.action.value]
    assert len(shown) < 12 and "John is here" in shown[-1].action.value
    desk.wait(0.5)
    picture = desk.pixels()
    monkeypatch.delattr(chart.Chart, "_paint")
    desk.press("escape", "t")
    assert desk.pixels() == picture
    desk.scene.scroll(-200)
    desk.app.frame(0)
    assert desk.pixels() != picture and not desk.scene.unfinished
