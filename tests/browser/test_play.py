"""Playing in Chromium, on real pygame-ce."""

import pytest
from PIL import ImageChops

from game.design.analysis.traps import find_traps
from game.maze import Level, format_level
from game.solver import Solver, finish, solve
from tests.support.browser.browsing import PHONE, SIDEWAYS
from tests.support.fingerprint import EXPECTED_FINGERPRINT, FINGERPRINT
from tests.support.pixels import CHEST_LID, JOHNS_SHIRT, ROUTE_BLUE, cells_with
from tests.support.slow import SAMPLE, SAMPLE_BEST

pytestmark = pytest.mark.browser
GAMEPAD = """
window.pad = { id: "pad", index: 0, connected: true, mapping: "standard", timestamp: 1,
  axes: [0, 0, 0, 0], buttons: Array.from({ length: 17 }, () => ({ pressed: false, value: 0 })) };
navigator.getGamepads = () => [pad];
"""


def test_a_level_played_to_par_with_a_hint_and_the_route(visit):
    player = visit(first_visit=True)
    player.sees("Steps 0", "Par 12", "Chests 0/2", "Open: down")
    assert player.python("import sys, pygame; pygame.IS_CE and sys.platform") == "emscripten"
    assert cells_with(player, JOHNS_SHIRT) == {(0, 4)} and cells_with(player, CHEST_LID) == {
        (0, 0),
        (0, 2),
    }
    player.walk("LDD")
    player.press(*"hhhh")
    player.sees("Steps 2", "Hint: go left")
    assert cells_with(player, JOHNS_SHIRT) == {(2, 4)} and (2, 3) in cells_with(player, ROUTE_BLUE)
    player.walk("LLUUD")
    player.press("b")
    player.sees("Chests 1/2", "Best route: 5 steps")
    assert cells_with(player, ROUTE_BLUE) == {(1, 2), (2, 2), (2, 1), (2, 0), (1, 0), (0, 0)}
    player.press("z")
    player.sees("Steps 6")
    player.press("r")
    player.walk(SAMPLE_BEST)
    player.sees("Steps 12", "Chests 2/2", "Solved", "3 stars")
    player.press("Enter")
    player.sees("Steps 0", "Garden Rake")
    origins = player.page.evaluate(
        "performance.getEntriesByType('resource').map(e => new URL(e.name).origin)"
    )
    assert set(origins) == {player.page.url.rstrip("/")}


def test_touch_swipes_taps_and_pinches(visit):
    player = visit(**PHONE)
    player.sees("Swipe")
    player.touch([(200, 300), (203, 340), (205, 400), (205, 460)])
    player.sees("Steps 1")
    player.point(*player.cell(0, 2))
    player.sees("Steps 6", "Chests 1/2")
    player.click("Undo")
    tile = player.python("app.scene.board.camera.tile")
    player.touch([(180, 400), (150, 400), (100, 400)], [(220, 400), (250, 400), (300, 400)])
    assert player.python("app.scene.board.camera.tile") > tile
    player.sees("Steps 1")


def test_the_picture_follows_a_resize_at_the_screens_density(visit):
    player = visit(device_scale_factor=2)
    for width, height in (700, 900), (1000, 500):
        player.page.set_viewport_size({"width": width, "height": height})
        player.page.wait_for_function(
            f"canvas.width == {2 * width} && canvas.height == {2 * height}"
        )
        assert player.page.locator("canvas").bounding_box() == {
            "x": 0,
            "y": 0,
            "width": width,
            "height": height,
        }
    player.point(*player.cell(2, 2))
    player.sees("Steps 4")


def test_browser_shortcuts_are_left_alone(visit):
    player = visit(before="addEventListener('keydown', (event) => (window.last = event), true)")
    for key, taken in (
        ("Control+l", False),
        ("F6", False),
        ("Alt+ArrowDown", False),
        ("ArrowDown", True),
        ("Control+z", True),
    ):
        player.press(key)
        assert player.page.evaluate("last.defaultPrevented") == taken, key
    player.sees("Steps 0")


def test_a_gamepad_moves_john_and_asks_for_a_hint(visit):
    player = visit(before=GAMEPAD)
    for change, expected in (
        ("pad.buttons[13] = {pressed: true, value: 1}", "Steps 2"),
        ("pad.buttons[13] = {pressed: false, value: 0}; pad.axes[0] = -0.1", "Steps 2"),
        ("pad.axes[0] = -1", "Steps 6"),
        ("pad.axes[0] = 0; pad.buttons[2] = {pressed: true, value: 1}", "Idea: "),
    ):
        player.page.evaluate(f"{change}; pad.timestamp++")
        player.frames()
        player.sees(expected)


def test_reduced_motion_is_honoured(visit):
    player = visit(reduced_motion="reduce")
    player.walk("DDLLUU")
    assert ImageChops.difference(player.picture(), player.picture()).getbbox() is None
    assert player.python("app.scene.john.state.cell == (0, 2) and not app.scene.john.busy")


@pytest.mark.slow
def test_the_extra_modes_run_on_the_trimmed_standard_library(visit):
    player = visit(optimising=True, **SIDEWAYS)
    loaded = player.python("import sys; ' '.join(sys.modules)").split()
    of_design = {name.split(".")[2] for name in loaded if name.startswith("game.design.")}
    assert of_design <= {"drawing", "edits", "pairs"}  # which a stored draft needs
    player.click("Levels", "Daily")
    player.sees("Daily 2")
    level = Level(tuple(player.python("' '.join(app.scene.game.run.level.rows)").split()))
    player.walk(solve(level).moves)
    player.sees("3 stars", "Streak: 1 day", "model players")
    player.click("Copy result")
    player.sees("★★★, first try, streak 1 " + "🟩" * len(level.chests))
    player.click("Copy")
    player.sees("Copied")
    has_trap = finish(find_traps(Solver(level)))
    for labels, text in (
        (["Review"], "model players fell for it" if has_trap else "The model found no trap"),
        (["Back", "Levels", "Endless"], "Endless 1"),
        (["Levels", "Create", "Custom", "Style", "Generate"], "Chests 0/6"),
        (["Menu", "Edit a copy", "Go ahead", "Analysis", "Suggestions"], "to preview it"),
        (["Files and sharing", "Drafts"], "Drafts"),
        (["Close", "Open", "Paste text or a link"], "Paste"),
    ):
        player.click(*labels)
        player.sees(text)
    player.type(format_level(SAMPLE, "a.csv"))
    player.sees("Editor", "Par 12")
    assert player.python(FINGERPRINT) == EXPECTED_FINGERPRINT


def test_an_unexpected_error_shows_a_message_and_loses_nothing(visit):
    player = visit()
    player.walk("DD")
    player.python("app.scene.update = lambda _: 1 / 0")
    player.sees("Something went wrong", "ZeroDivisionError")
    player.press("Enter", "1")
    player.sees("Steps 2")
    player.errors.clear()
