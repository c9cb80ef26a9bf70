"""Star totals, the moment when a world is finished, and the ending."""

import pytest

from game.maze.pack_file.source import PackSource
from game.session.store.settings import Setting
from game.session.worlds import worlds_of
from game.ui.drawing import celebration
from game.ui.scenes.select.celebration import Ending
from tests.support.desk import Desk

LEVELS = {"1-woods/a": "@.$", "1-woods/b": "@..$", "2-ice-caves/c": "@~.$"}


@pytest.fixture
def reopen(tmp_path):
    for name, row in LEVELS.items():
        file = tmp_path / "pack" / f"{name}.maze"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(row)
    return lambda: Desk(tmp_path, tmp_path / "pack")


def win(desk, moves):
    desk.walk(moves)
    desk.press("return")


def finish_the_woods(desk):
    win(desk, "RR")
    desk.click("Next level")
    win(desk, "RLRRR")


def test_a_finished_world_is_celebrated_once_with_its_stars_and_what_is_next(reopen):
    finish_the_woods(desk := reopen())
    desk.click("Celebrate")
    assert desk.status == (
        "Woods complete. Relic won: Treasure of Woods. Next is Ice Caves: 1 level, with ice. "
        "Stars 4/6. All worlds 4/9."
    )
    desk.click("Close", "Try again")
    win(desk, "RRR")
    desk.click("Next level", "Levels", "Previous world")
    assert desk.status == (
        "Levels. Woods: 2 of 2 solved. This world: 6 of 6 stars. All worlds: 6 of 9 stars."
    )


def test_a_celebration_waits_through_a_reload_and_is_not_missed_by_leaving(reopen):
    finish_the_woods(reopen())
    desk = reopen()
    desk.press("l")
    assert desk.status.startswith("Woods complete")
    desk.click("Levels")
    assert desk.status.startswith("Levels") and desk.app.router.depth == 1
    desk = reopen()
    desk.press("l")
    assert desk.status.startswith("Levels")


def test_the_ending_comes_with_the_last_level_that_was_left_and_can_be_seen_again(reopen):
    desk = reopen()
    desk.click("Levels", "Map")
    assert not desk.scene.button("ending")
    desk.click("Ice Caves", "1. c")
    win(desk, "RR")
    desk.click("Celebrate")
    assert "Next is Woods: 2 levels." in desk.status
    desk.click("Next world")
    finish_the_woods(desk)
    desk.click("Celebrate")
    ending = desk.status
    assert ending.endswith("2 stars still to win. Stars 7/9. Without help 3/3. Steps 9.")
    desk.click("Levels", "Map", "See the ending")
    assert desk.status == ending.replace("Relic won: Treasure of Woods. ", "") != ending
    desk.press("return")
    assert desk.status.startswith("Daily")


@pytest.mark.parametrize("calm", [False, True])
def test_a_celebration_moves_unless_motion_is_off_and_comes_to_rest(reopen, calm):
    finish_the_woods(desk := reopen())
    if calm:
        desk.app.session.settings.toggle(Setting.LESS_MOTION)
    desk.click("Celebrate")
    first = desk.pixels()
    desk.scene.update(celebration.SECONDS)
    desk.wait()
    assert (desk.pixels() == first) == calm
    desk.scene.update(1)
    assert not desk.scene.stale


def test_a_level_added_on_disk_upsets_neither_the_ending_nor_the_map(reopen, tmp_path):
    def add_a_world(name):
        (tmp_path / "pack" / name).mkdir()
        (tmp_path / "pack" / name / "new.maze").write_text(f"@{'.' * len(name)}$")
        desk.host.incoming.append(PackSource(tmp_path / "pack", live=True).read())
        desk.wait()

    finish_the_woods(desk := reopen())
    desk.click("Celebrate", "Next world")
    win(desk, "RR")
    desk.click("Celebrate")
    add_a_world("3-moor")
    assert "Stars 7/9" in desk.status
    desk.click("Levels", "Map")
    add_a_world("4-marsh")
    desk.click("Marsh")
    assert "Marsh: 0 of 1 solved" in desk.status


def test_the_ending_has_room_for_a_medal_for_every_world_of_the_campaign(desk):
    medals = Ending(desk.app.context).picture().medals
    assert len(worlds_of(desk.app.session.pack)) == len(medals) <= celebration.MOST_MEDALS
