"""The published site, on a plain static host."""

import pytest
from playwright.sync_api import expect

from game.maze import parse_level
from tests.support.browser.browsing import AS_AN_IPAD, PUBLIC_HOST, static_host, wait_until_stored

pytestmark = pytest.mark.browser


@pytest.fixture
def publish(cli, tmp_path):
    """Publishes the campaign, or a pack of one level, at a path on the host."""

    def site(path, grid=None, status=0):
        options = []
        if grid:
            (tmp_path / "pack").mkdir(exist_ok=True)
            (tmp_path / "pack/one.maze").write_text(grid)
            options = ["--levels", "pack"]
        done = cli("site", f"www/{path}", *options)
        assert done.returncode == status, done.stderr

    return site


@pytest.fixture
def host(tmp_path):
    (tmp_path / "www").mkdir()
    with static_host(tmp_path / "www") as url:
        yield url


@pytest.mark.slow
def test_a_level_is_drawn_tested_downloaded_and_opened_from_its_link(
    publish, host, visit, tmp_path
):
    publish("game")
    url = host.replace("127.0.0.1", PUBLIC_HOST) + "game/"
    designer = visit(url)
    designer.click("Levels", "Create", "Editor")
    designer.page.mouse.move(*designer.cell(0, 1))
    designer.page.mouse.down()
    designer.page.mouse.move(*designer.cell(2, 1))
    designer.page.mouse.up()
    designer.click("Chest")
    designer.point(*designer.cell(0, 2))
    designer.sees("Par 8")
    designer.click("Level", "Title")
    designer.type("<b>Zoë's</b> wall")
    designer.reload()
    designer.sees("Editor", "Par 8")
    designer.press("t")
    designer.walk("DDDRRUUU")
    designer.sees("3 stars")
    designer.click("Challenge")
    link = designer.page.get_by_role("textbox").input_value()
    designer.press("Escape")
    designer.press("t")
    with designer.page.expect_download() as download:
        designer.press("Control+s")
    level = parse_level(download.value.path().read_bytes())
    assert download.value.suggested_filename == "b-zoës-b-wall.maze"
    assert (level.title, [row[:3] for row in level.rows[:4]]) == (
        "<b>Zoë's</b> wall",
        ["@#$", ".#.", ".#.", "..."],
    )

    friend = visit(link)
    friend.sees("<b>Zoë's</b> wall", "Par 8", "A friend did this in 8 steps")
    friend.walk("DDDRRUUU")
    friend.sees("A tie")
    friend.click("Watch your friend's run")
    friend.click("Go ahead")
    friend.sees("At step 8 of 8")
    friend.drop("dropped.CSV", b"2,0,0,1")
    friend.sees("dropped", "Par 3")
    visit(link[:-9]).sees("cut off or damaged")


@pytest.mark.slow
def test_offline_updates_and_two_sites_on_one_origin(publish, host, visit):
    publish("a", "@.$")
    publish("a/b", "@....$")
    outer = visit(host + "a/", returning=True)
    wait_until_stored(outer)
    context = outer.page.context
    inner = visit(host + "a/b/", context)
    inner.sees("Par 5")
    wait_until_stored(inner)
    inner.press("ArrowRight")
    outer.walk("RR")
    publish("a", "@..$")
    outer.reload()
    outer.sees("Par 3")
    outer.page.evaluate("""async () => {
        const worker = await navigator.serviceWorker.ready;
        await worker.update();
        while (worker.installing || worker.active.state != "activated")
            await new Promise((r) => setTimeout(r, 50));
    }""")
    context.set_offline(True)
    context.route("**/*", lambda route: route.abort())
    for player, text in (outer, "Par 3"), (inner, "Steps 1"):
        player.reload()
        player.sees(text)
        assert player.page.evaluate("restored")
    assert len(outer.page.evaluate("caches.keys()")) == 4
    assert outer.page.evaluate(
        "Object.values(localStorage).some((text) => text.includes('[\"RR\"]'))"
    )


@pytest.mark.parametrize(
    "device",
    [{"before": AS_AN_IPAD}, {"user_agent": "Mozilla/5.0 (iPhone) Safari/604.1"}],
    ids=["iPad", "iPhone"],
)
def test_a_return_visit_on_ios_starts_from_the_snapshot(visit, device):
    player = visit(returning=True, **device)
    wait_until_stored(player)
    loads = []
    player.page.on("domcontentloaded", loads.append)
    player.reload()
    player.walk("DD")
    player.sees("Steps 2")
    assert player.page.evaluate("restored") and len(loads) == 1


def test_a_damaged_snapshot_is_dropped(publish, host, visit):
    publish("a", "@.$")
    player = visit(host + "a/", returning=True)
    wait_until_stored(player)
    player.page.evaluate(
        "caches.open(snapshot.cacheName)"
        ".then((cache) => cache.put(snapshot.key, new Response(new Uint8Array(1 << 25))))"
    )
    player.page.reload()
    player.sees("Par 2")


def test_it_plays_in_another_sites_iframe(publish, host, browser, tmp_path):
    publish("game", "@.$")
    (tmp_path / "www/index.html").write_text(
        f'<iframe src="{host}game/index.html" width=700 height=500></iframe>'
    )
    with browser.new_context() as context:
        (page := context.new_page()).goto(host.replace("127.0.0.1", PUBLIC_HOST))
        frame = page.frame_locator("iframe")
        frame.get_by_text("Par 2").wait_for()
        frame.locator("canvas").click(position={"x": 5, "y": 100})
        page.keyboard.press("ArrowRight")
        expect(frame.locator("#status")).to_contain_text("Steps 1")


def test_it_is_installable_and_carries_its_notices(publish, host, visit, tmp_path):
    publish("game")
    files = [file for file in (tmp_path / "www").rglob("*") if file.is_file()]
    assert {"NOTICES.txt", "OFL.txt", "LGPL-2.1.txt", "openpyxl.txt"} < {
        file.name for file in files
    }
    player = visit(host + "game/", returning=True)
    session = player.page.context.new_cdp_session(player.page)
    assert session.send("Page.getAppManifest")["errors"] == []
    assert {
        error["errorId"]
        for error in session.send("Page.getInstallabilityErrors")["installabilityErrors"]
    } <= {"in-incognito"}


@pytest.mark.parametrize("part", ["python.wasm.xz", "stdlib.xz", "pygame.xz", "python.js"])
def test_a_missing_file_gets_a_readable_message(publish, host, visit, tmp_path, part):
    publish("game", "@$")
    next(tmp_path.glob(f"www/game/files/*-{part}")).unlink()
    player = visit(host + "game/", wait=False)
    player.sees("could not start", part)
    assert player.page.locator("#news").is_visible()
    player.errors.clear()


def test_site_touches_only_what_it_wrote(publish, tmp_path):
    folder = tmp_path / "www/game"
    publish("game", "@#$", status=1)
    assert not folder.exists()
    publish("game", "@$")
    (folder / "files/mine.txt").write_text("mine")
    publish("game", "@.$")
    assert (folder / "files/mine.txt").read_text() == "mine"
    assert len(list(folder.glob("files/*levels.json"))) == 1
    (folder / "index.html").write_text("changed")
    before = {file: file.read_bytes() for file in folder.rglob("*.*")}
    publish("game", "@..$", status=2)
    assert before == {file: file.read_bytes() for file in folder.rglob("*.*")}
