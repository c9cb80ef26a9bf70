"""Records in Chromium: across reloads, tabs and profiles, and when storage is full or blocked."""

import pytest

from tests.support.slow import SAMPLE_BEST, SAMPLE_WORSE

pytestmark = pytest.mark.browser
FILL_STORAGE = """
for (let size = 1 << 22, text = ""; size; size >>= 1)
  try {
    for (;;) text = localStorage.ballast = text + "x".repeat(size);
  } catch {}
"""


def test_a_reload_and_a_second_tab_lose_nothing(visit):
    first = visit(tabs_apart=True)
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


@pytest.mark.slow
def test_two_live_tabs_keep_up_with_each_other_through_full_storage(visit):
    def fill_up(full):
        first.page.evaluate(FILL_STORAGE if full else "localStorage.removeItem('ballast')")

    first = visit(tabs_apart=True)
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
    first.sees("Garden: 1 of")


@pytest.mark.parametrize(
    "script",
    [
        "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException(); } })",
        "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError'); }",
    ],
    ids=["blocked", "full"],
)
def test_without_storage_the_game_says_so_and_plays(visit, script):
    player = visit(before=script, first_visit=True)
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
    other.sees("Garden: 1 of")
