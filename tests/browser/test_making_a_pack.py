"""From nothing to a published game, with no command."""

import zipfile

import pytest

from tests.support.browser.browsing import PHONE, static_host

pytestmark = [pytest.mark.browser, pytest.mark.slow]

DEVICE = PHONE  # `DESKTOP` works too, with the mouse
HOLD_MS = 100  # between looks at whether a finger has lifted a level


def draw_level(designer, column):
    """Adds a level to the last world, with a chest so many steps to John's right."""
    last = designer.page.get_by_role("button", name="Add levels").last
    last.focus()
    designer.press("Enter")
    designer.click("Draw a new one", "Chest")
    designer.point(*designer.cell(0, column))
    designer.sees(f"Par {column}")
    designer.click("Back to the pack")


def drag(designer, start, end):
    """With the mouse, or with a finger that rests until it has lifted what is under it."""
    page = designer.page
    if not page.evaluate("navigator.maxTouchPoints"):
        page.mouse.move(*start)
        page.mouse.down()
        page.mouse.move(*end)
        page.mouse.up()
        return
    session = page.context.new_cdp_session(page)

    def touch(kind, *points):
        fingers = [{"x": x, "y": y} for x, y in points]
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
        designer.frames()

    designer.wait_out_a_double_tap()
    touch("touchStart", start)
    while not designer.python("app.scene.drag.held"):
        page.wait_for_timeout(HOLD_MS)
    touch("touchMove", end)
    touch("touchEnd")


def solve(player, steps):
    """Walks to the chest, and goes on from the result."""
    player.sees("Steps 0", f"Par {steps}")
    player.walk("R" * steps)
    player.sees("3 stars", "reach par")
    player.click(player.python("app.scene.button('onward').action.label"))


def test_a_pack_of_three_worlds_is_built_published_and_finished(visit, tmp_path):
    designer = visit(**DEVICE)
    designer.click("Levels", "Create", "Packs")
    designer.sees("A pack is a whole game")
    designer.click("New pack")
    designer.type("Moon Base")
    draw_level(designer, 1)
    for title, column in ("Core", 3), ("Crater", 2):
        designer.click("Add world")
        designer.type(title)
        draw_level(designer, column)
    x, y = designer.button("Core")
    drag(designer, designer.button("Crater"), (x, y - 20))
    designer.sees("3 worlds, 3 levels. No flags. Moved Crater to 2 of 3.")
    designer.click("Pack", "Ending")
    designer.type("Time to go home.")
    designer.click("Close", "Publish")
    designer.sees("Ready to publish")
    with designer.page.expect_download() as download:
        designer.click("Download")
    with zipfile.ZipFile(download.value.path()) as archive:
        archive.extractall(tmp_path)
    designer.page.close()

    with static_host(tmp_path) as url:
        player = visit(url, **DEVICE)
        assert player.page.title() == "Moon Base"
        for steps, world in enumerate(("World 1", "Crater"), 1):
            solve(player, steps)
            player.sees(f"Treasure of {world}")
            player.click("Next world")
        solve(player, 3)
        player.sees("Time to go home.")
