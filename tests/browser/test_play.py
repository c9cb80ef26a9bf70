"""Playing in Chromium, on real pygame-ce."""

import http.client
import re
from urllib.parse import urlsplit

import pytest
from PIL import ImageChops

from game.maze import Level, format_level
from game.solver import solve
from tests.support.browsing import PHONE, SIDEWAYS, served
from tests.support.fingerprint import EXPECTED_FINGERPRINT, FINGERPRINT
from tests.support.pixels import CHEST_LID, JOHNS_SHIRT, ROUTE_BLUE, cells_with
from tests.support.slow import SAMPLE, SAMPLE_BEST, SAMPLE_WORSE

pytestmark = pytest.mark.browser
FILL_STORAGE = """
for (let size = 1 << 22, text = ""; size; size >>= 1)
  try {
    for (;;) text = localStorage.ballast = text + "x".repeat(size);
  } catch {}
"""
GAMEPAD = """
window.pad = { id: "pad", index: 0, connected: true, mapping: "standard", timestamp: 1,
  axes: [0, 0, 0, 0], buttons: Array.from({ length: 17 }, () => ({ pressed: false, value: 0 })) };
navigator.getGamepads = () => [pad];
"""


def test_a_level_played_to_par_with_a_hint_and_the_route(visit):
    player = visit()
    player.sees("Steps 0", "Par 12", "Chests 0/2", "Open: down")
    assert player.python("import sys, pygame; pygame.IS_CE and sys.platform") == "emscripten"
    assert cells_with(player, JOHNS_SHIRT) == {(0, 4)} and cells_with(player, CHEST_LID) == {
        (0, 0),
        (0, 2),
    }
    player.walk("LDD")
    player.press("h")
    player.sees("Steps 2", "Hint: go left")
    assert cells_with(player, JOHNS_SHIRT) == {(2, 4)} and cells_with(player, ROUTE_BLUE) == {
        (2, 3)
    }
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


def test_a_reload_and_a_second_tab_lose_nothing(visit):
    first = visit()
    second = visit(context=first.page.context)
    first.walk(SAMPLE_BEST)
    first.sees("3 stars")
    second.sees("Steps 12")
    second.press("r")
    second.walk(SAMPLE_WORSE)
    second.sees("2 stars")
    second.press("Enter", "ArrowUp")
    second.reload()
    second.sees("Garden Rake", "Steps 1")
    second.press("l", "ArrowLeft", "ArrowLeft")
    second.sees("Three Doors 3 stars, best 12")


def test_two_live_tabs_keep_up_with_each_other_through_a_full_disk(visit):
    def fill_up(full):
        first.page.evaluate(FILL_STORAGE if full else "localStorage.removeItem('ballast')")

    first = visit()
    first.walk("DD")
    second = visit(context=first.page.context)
    first.walk("LL")
    second.sees("Steps 4")
    second.press("h", "m")
    first.sees("With help")
    first.press("p", "r")
    second.sees("Steps 0", "On pace")
    second.reload()
    second.press("z")
    first.sees("Steps 4")
    assert not first.python("app.session.records.read('settings')['sound']")

    fill_up(True)
    first.walk(SAMPLE_BEST[4:])
    first.sees("3 stars", "cannot save")
    second.press("l", "e", "3", "ArrowRight", "Space")
    second.sees("Editor", "Par 1", "cannot save")
    fill_up(False)
    for player in second, first:
        player.page.bring_to_front()
        player.sees("everything is saved")

    first.press("l", "e")
    first.sees("Par 1")
    first.press("3", "ArrowDown", "Space")
    second.sees("Par 3")
    second.click("Levels", "Menu")
    with second.page.expect_download() as download:
        second.click("Export progress")
    with second.page.expect_file_chooser() as chooser:
        second.click("Import progress")
    chooser.value.set_files(download.value.path())
    second.sees("Everything in the file was here already")
    first.reload()
    first.press("z")
    first.sees("Par 1")
    first.click("Levels")
    first.sees("1 of 6 solved")


@pytest.mark.parametrize(
    "script",
    [
        "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException(); } })",
        "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError'); }",
    ],
    ids=["blocked", "full"],
)
def test_without_storage_the_game_says_so_and_plays(visit, script):
    player = visit(before=script)
    player.sees("cannot save")
    player.walk(SAMPLE_BEST)
    player.sees("3 stars")


def test_progress_moves_to_another_profile(visit):
    player = visit()
    player.walk(SAMPLE_BEST)
    player.sees("3 stars")
    player.press("Enter", "Escape")
    with player.page.expect_download() as download:
        player.click("Export progress")
    other = visit()
    other.press("Escape")
    with other.page.expect_file_chooser() as chooser:
        other.click("Import progress")
    chooser.value.set_files(
        {"name": "p.json", "mimeType": "", "buffer": download.value.path().read_bytes()}
    )
    other.sees("Progress imported")
    other.press("Enter", "l")
    other.sees("1 of 6 solved")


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


def test_a_gamepad(visit):
    player = visit(before=GAMEPAD)
    for change, expected in (
        ("pad.buttons[13] = {pressed: true, value: 1}", "Steps 2"),
        ("pad.buttons[13] = {pressed: false, value: 0}; pad.axes[0] = -0.1", "Steps 2"),
        ("pad.axes[0] = -1", "Steps 6"),
        ("pad.axes[0] = 0; pad.buttons[2] = {pressed: true, value: 1}", "Hint: go up"),
    ):
        player.page.evaluate(f"{change}; pad.timestamp++")
        player.frames()
        player.sees(expected)


def test_reduced_motion_is_honoured(visit):
    player = visit(reduced_motion="reduce")
    player.walk("DDLLUU")
    assert ImageChops.difference(player.picture(), player.picture()).getbbox() is None
    assert player.python("app.scene.john.state.cell == (0, 2) and not app.scene.john.busy")


def test_the_other_screens_run_on_the_trimmed_library(visit):
    player = visit(optimising=True, **SIDEWAYS)
    assert not player.python(
        "import sys; any(name.startswith('game.design') for name in sys.modules)"
    )
    player.click("Levels", "Daily")
    player.sees("Daily 2")
    level = Level(tuple(player.python("' '.join(app.scene.game.run.level.rows)").split()))
    player.walk(solve(level).moves)
    player.sees("3 stars", "Streak: 1 day")
    player.click("Copy result")
    assert re.fullmatch(
        r"Treasure Maze [\d-]+: (\d+) steps, par \1 ★★★, streak 1",
        player.page.get_by_role("textbox").input_value(),
    )
    player.click("Copy")
    player.sees("Copied")
    for labels, text in (
        (["Review", "Play", "Nearest", "View"], "Not a step wasted"),
        (["Back", "Levels", "Endless"], "Endless 1"),
        (["Levels", "Custom", "Style", "Generate"], "Chests 0/6"),
        (["Menu", "Edit a copy", "Level", "Make it trickier"], "Editor"),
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


def test_a_level_on_disk_is_followed_and_never_hidden_by_the_cache(visit, tmp_path):
    (file := tmp_path / "mine.maze").write_text("title: <img src=x>\n@.$")
    with served(file) as url:
        player = visit(url, returning=True)
        player.sees("<img src=x>", "Par 2")
        player.page.wait_for_function("navigator.serviceWorker.controller")
        file.write_text("@...$")
        player.sees("Par 4")
        file.write_text("@..?$")
        player.sees("Par 4", "mine.maze:1:4: unknown symbol")
        file.write_text("@....$")
        player.reload()
        player.sees("Par 5")


def test_the_server_serves_only_the_game_and_only_under_its_own_name(campaign_url):
    def status(path, **headers):
        connection = http.client.HTTPConnection(urlsplit(campaign_url).netloc)
        connection.request("GET", path, headers=headers)
        return connection.getresponse().status

    assert urlsplit(campaign_url).hostname == "127.0.0.1"
    assert [status(path) for path in ("/", "/pyproject.toml", "/../pyproject.toml", "/files/")] == [
        200,
        404,
        404,
        404,
    ]
    assert status("/levels.json", Host="elsewhere.test") == 403
