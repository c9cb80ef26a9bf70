"""Publishing from the game: from a window, and from a site's own files as a page does."""

import asyncio
import json
import re
from dataclasses import replace
from threading import Event

import pytest

from game.maze import InputError, Level
from game.maze.pack_file.archive import read_zip, write_zip
from game.maze.pack_file.source import PackSource
from game.maze.packs import Entry, Pack
from game.session.packs.pack_drafts import PackDrafts
from game.solver.jobs import finish
from game.ui.scenes.packs.publishing import publish, publish_levels
from game.web import runtime, site
from game.web.packs.release import KIT, Download
from game.web.packs.zipping import make_archive, zipped
from tests.support.desk import Desk
from tests.support.fake_browser import FakeBrowser
from tests.support.files.moon_pack import write_pack


@pytest.fixture(scope="module")
def build():
    return site.builder(runtime.ensure())


@pytest.fixture(scope="module")
def campaign(build):
    return build(PackSource(None).read())


@pytest.fixture
def moon(tmp_path):
    return PackSource(write_pack(tmp_path / "moon")).read()


def downloaded(files, cached=None):
    """The release, as the page of a site with these files gets it."""

    async def get(path, afresh):
        return files[path] if afresh else (files | (cached or {}))[path]

    config = json.loads(re.search(rb"const CONFIG = (.*);", files["index.html"])[1])
    return asyncio.run(Download(config["lazy"][KIT], get).run())


def packs_of(desk):
    session = desk.app.context.session
    return PackDrafts(session.records, session.drafts)


def wait_for(desk, text):
    while desk.scene.only_waits and text not in desk.status:
        desk.wait()
        asyncio.run(desk.host.next_frame())
    assert text in desk.status


def test_a_site_makes_what_the_command_does_and_so_does_the_site_that_it_made(
    build, campaign, moon
):
    expected = build(moon)
    assert finish(make_archive(downloaded(campaign), moon)) == zipped(expected)
    assert downloaded(expected) == downloaded(campaign)


def test_the_local_servers_site_has_the_same_release(build, campaign, moon):
    assert downloaded(build(replace(moon, live=True))) == downloaded(campaign)


def test_a_damaged_file_is_fetched_afresh_and_refused_if_it_is_still_wrong(campaign):
    damaged = {name: b"cut" for name in campaign if name.endswith(("game.xz", KIT))}
    assert downloaded(campaign, cached=damaged) == downloaded(campaign)
    for name in damaged:
        with pytest.raises(InputError, match="did not arrive as they were made"):
            downloaded(campaign | {name: b"cut"})


def test_a_window_saves_the_same_bytes_as_the_command_given_the_packs_zip(cli, tmp_path):
    desk = Desk(tmp_path)
    pack = packs_of(desk).new()
    pack.set_text("title", "Halls")
    for row in "@.$", "$.@.$":
        pack.new_level(pack.worlds[0].key, Level((row,)))
    saved = tmp_path / f"{pack.contents().name}.zip"
    saved.write_bytes(write_zip(pack.contents()))
    assert cli("site", tmp_path / "command.zip", "--levels", saved).returncode == 0
    publish(desk.app.context, pack)
    wait_for(desk, "Ready to publish")
    desk.click("Save")
    desk.type(str(tmp_path / "window"))
    assert "window.zip" in desk.status and "itch.io" in desk.status
    assert (tmp_path / "window.zip").read_bytes() == (tmp_path / "command.zip").read_bytes()


def test_a_download_waits_for_a_press(moon, tmp_path):
    def at_once(pack):
        assert not pack.live
        yield "Making the archive.", 0
        return b"site"

    desk = Desk(tmp_path, host=FakeBrowser)
    desk.host.publish = at_once
    publish_levels(desk.app.context, replace(moon, live=True))
    wait_for(desk, "Ready to publish")
    assert not desk.host.files.downloads
    desk.press("return")
    assert desk.host.files.downloads == [("moon-base-site.zip", b"site")]


def test_a_window_goes_on_while_the_runtime_comes_and_says_why_it_did_not(
    moon, tmp_path, monkeypatch
):
    tries, give_up = [], Event()

    def ensure():
        tries.append(give_up.wait(10))
        raise runtime.RuntimeUnavailable("it cannot be downloaded")

    monkeypatch.setattr(runtime, "is_cached", lambda: False)
    monkeypatch.setattr(runtime, "ensure", ensure)
    desk = Desk(tmp_path)
    for _ in range(2):  # the second joins the first one's wait
        desk.app.router.close_cards()
        publish_levels(desk.app.context, moon)
        wait_for(desk, "Getting the browser runtime")
    give_up.set()
    wait_for(desk, "but it cannot be downloaded")
    assert tries == [True]
    desk.click("Try again")
    wait_for(desk, "but it cannot be downloaded")
    assert tries == [True, True]


@pytest.mark.parametrize(
    ("rows", "broken", "cause"),
    [
        ([], {}, "no levels"),
        (["@.$", "@#$"], {}, "Level 2: John cannot reach the chest"),
        (["@.."], {}, "Level 1: This level has no chest"),
        (["@A$"], {}, "Level 1: At row 1, column 2"),
        (["@#$"] * 7, {}, "And 2 more"),
        (["@$"], {"b.maze": "b.maze:1:2: unknown symbol"}, "b.maze:1:2"),
    ],
)
def test_a_pack_that_would_fail_its_check_is_not_published(rows, broken, cause, tmp_path):
    entries = [Entry(f"{n}.maze", Level((row,), f"Level {n}")) for n, row in enumerate(rows, 1)]
    desk = Desk(tmp_path)
    publish_levels(desk.app.context, Pack("bad", tuple(entries), broken))
    desk.wait()
    assert desk.status.startswith("Not ready to publish") and cause in desk.status


def test_what_a_playtest_would_leave_out_is_named_and_not_dropped(tmp_path):
    desk = Desk(tmp_path)
    pack = packs_of(desk).of(read_zip(zipped({"a.maze": b"@$", "b.maze": b"@?$"}), "two.zip"))
    pack.new_level(pack.worlds[0].key, Level(("@A$",), "Gated"))
    publish(desk.app.context, pack)
    desk.wait()
    assert desk.status.startswith("Not ready to publish")
    assert "b.maze" in desk.status and "Gated: At row 1, column 2" in desk.status
