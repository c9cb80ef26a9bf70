"""A world of any size, and a pack of any number of them, is shown and counted whole."""

import pytest

from game.maze import Level, Result, Run
from game.session.modes import Standalone
from game.ui.drawing.celebration import MOST_MEDALS
from tests.support.desk import Desk
from tests.support.files.moon_pack import write_pack


def all_but_won(tmp_path, sizes, screen=(780, 300)):
    """A pack with worlds of these sizes. The first level has just been won, after all the others
    of its world. A world's levels after the first have one grid and one title."""
    levels = {
        f"w{world}/{number}": f"title: Hall\n\n@${'.' * (2 * world + (number > 0))}"
        for world, size in enumerate(sizes)
        for number in range(size)
    }
    desk = Desk(tmp_path, write_pack(tmp_path / "pack", "modes = []", levels), screen)
    win(desk, desk.app.session.pack.entries[1 : sizes[0]])
    desk.walk("R")
    desk.press("return")
    return desk


def win(desk, entries):
    for level in {entry.level for entry in entries}:
        desk.app.session.progress.finish(Result(Run.of(level, "R")))


def stars_on_the_arch(desk):
    medals = desk.scene.picture().medals
    assert len(medals) <= MOST_MEDALS
    return sum(medal.stars for medal in medals)


@pytest.mark.parametrize("size", [1, 9, 200, 1000])
def test_a_world_of_any_size(tmp_path, size):
    desk, stars = all_but_won(tmp_path, [size, 1]), 3 * size
    desk.click("Celebrate")
    assert f"Stars {stars}/{stars}. All worlds {stars}/{stars + 3}." in desk.status
    assert stars_on_the_arch(desk) == stars
    desk.click("Levels")
    listed = []
    while "W0" in desk.status:
        assert f"{size} of {size} solved. This world: {stars} of {stars} stars." in desk.status
        labels = [button.action.label for button in desk.scene.buttons]
        listed += [label for label in labels if label.endswith("Hall")]
        assert (f" to {len(listed)} of {size}." in desk.status) == (size > 40)
        assert ("Next page" if len(listed) < size else "Next world") in labels
        desk.press("]")
    assert listed == [f"{number}. Hall" for number in range(1, size + 1)]
    win(desk, desk.app.session.pack.entries)
    desk.click("Map", "See the ending")
    assert f"Stars {stars + 3}/{stars + 3}. Without help {size + 1}/{size + 1}." in desk.status


@pytest.mark.parametrize("count", [1, 60])
def test_any_number_of_worlds(tmp_path, count):
    desk = all_but_won(tmp_path, [2] * count)
    win(desk, desk.app.session.pack.entries)
    desk.click("Celebrate")
    assert desk.status.startswith("Every chest is found") and stars_on_the_arch(desk) == 6 * count
    desk.click("Levels", "Map", f"W{count - 1}")
    assert desk.status.startswith(f"Levels. W{count - 1}: 2 of 2 solved.")


def test_recent_levels_lead_back_to_a_run(desk):
    desk.app.router.play(Standalone(Level(("@...$",), title="Mine")))
    desk.press("right", "right", "l", "1")
    desk.click("Levels", "Open", "Recent", "1. Mine")
    assert desk.status.startswith("Mine. Steps 2")


def test_a_world_is_counted_whole_and_a_drag_on_a_card_scrolls_it(tmp_path):
    (pack := tmp_path / "pack").mkdir()
    for number in range(1, 11):
        (pack / f"{number}.maze").write_text("@" + "." * number + "$")
    desk = Desk(tmp_path, pack, size=(320, 568))
    desk.press("l")
    assert "0 of 10 solved" in desk.status and not desk.scene.button("level 10.maze").rect
    desk.drag((80, 400), (80, 380), (80, 10))
    assert desk.status.startswith("Levels") and desk.scene.button("level 10.maze").rect
