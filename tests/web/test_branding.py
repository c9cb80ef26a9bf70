"""A pack's page, manifest and archive."""

import json
import zipfile
from html.parser import HTMLParser
from threading import Thread
from urllib.request import urlopen

import pytest
from playwright.sync_api import expect

from game.maze import InputError
from game.maze.pack_file.source import PackSource
from game.web import archive, runtime, site
from game.web.packs import zipping
from game.web.server import Server
from tests.support.browser.browsing import served
from tests.support.browser.hosting import hosting, like_itch
from tests.support.files.moon_pack import MOON, write_pack

TITLE = "</title></script><script>window.hit=1</script>{{boot}} \"'&amp;\\ \u05d9\u05e8\u05d7"
LONG = '"><!--{{config}}' + "w" * 480
AWKWARD = "\n".join(
    f"{key} = {json.dumps(text)}"
    for key, text in {"title": TITLE, "author": "A\0\x1b\nB<b>", "description": LONG}.items()
)
FILES = {"index.html": b"<p>Hello", "files/a.js": b"1"}


class Page(HTMLParser):
    def __init__(self, content):
        super().__init__()
        self.tags, self.meta = [], {}
        self.feed(content.decode())

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        named = dict(attributes)
        if tag == "meta":
            self.meta[named.get("name") or named.get("property")] = named.get("content")


@pytest.fixture(scope="module")
def build():
    return site.builder(runtime.ensure())


def test_a_packs_text_stays_text(build, tmp_path):
    usual, awkward = (build(PackSource(write_pack(tmp_path, t)).read()) for t in (MOON, AWKWARD))
    page, manifest = Page(awkward["index.html"]), json.loads(awkward["manifest.webmanifest"])
    assert page.tags == Page(usual["index.html"]).tags
    assert page.meta["og:title"] == manifest["name"] == manifest["short_name"] == TITLE
    assert page.meta["og:description"] == manifest["description"] == LONG
    assert page.meta["author"] == "A B<b>"
    assert b"Treasure Maze" not in usual["index.html"] + usual["manifest.webmanifest"]


def test_the_served_page_and_app_follow_the_pack(build, tmp_path):
    def fetch(name):
        with urlopen(server.url + name) as response:
            return response.read()

    with Server(0, PackSource(write_pack(tmp_path), live=True)) as server:
        server.offer(build)
        Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        before = json.loads(fetch("manifest.webmanifest"))
        write_pack(tmp_path, MOON.replace("Moon", "Mars").replace("{ ", '{ backdrop = "#310", '))
        meta, after = Page(fetch("")).meta, json.loads(fetch("manifest.webmanifest"))
        icons = {fetch(manifest["icons"][0]["src"]) for manifest in (before, after)}
        server.shutdown()
    assert before["name"] == "Moon Base" and after["name"] == meta["og:title"] == "Mars Base"
    assert after["background_color"] == meta["theme-color"] == "#331100" and len(icons) == 2


def test_an_archive_is_reproducible_and_replaces_only_its_like(tmp_path):
    first, second = tmp_path / "new/a.zip", tmp_path / "b.zip"
    archive.write_archive(FILES, first)
    archive.write_archive({"index.html": b"Older"}, second)
    archive.write_archive(dict(reversed(FILES.items())), second)
    assert first.read_bytes() == second.read_bytes()
    with zipfile.ZipFile(second, "a") as added_to:
        added_to.writestr("mine.txt", "Mine")
    first.write_text("Notes")
    for path in first, second:
        held = path.read_bytes()
        with pytest.raises(InputError, match="was not written by `site`"):
            archive.write_archive(FILES, path)
        assert path.read_bytes() == held


def test_an_archive_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(zipping, "LARGEST_FILE", 5)
    with pytest.raises(InputError, match=r"index\.html is over"):
        archive.write_archive(FILES, tmp_path / "a.zip")


@pytest.mark.browser
def test_a_pack_is_served_live_and_its_archive_plays_in_an_iframe(cli, visit, tmp_path):
    write_pack(tmp_path / "moon")
    with served(tmp_path / "moon") as url:
        designer = visit(url)
        assert designer.page.title() == "Moon Base"
        write_pack(tmp_path / "moon", AWKWARD)
        expect(designer.page).to_have_title(TITLE)
        designer.page.close()

    assert cli("site", "moon/moon.zip", "--levels", "moon").returncode == 0
    assert not PackSource(tmp_path / "moon").read().errors
    with zipfile.ZipFile(tmp_path / "moon/moon.zip") as zipped:
        files = {f"html/7/{name}": zipped.read(name) for name in zipped.namelist()}
    assert len(files) <= 1000 and max(map(len, files)) <= 240
    files["index.html"] = b'<iframe src="html/7/index.html" width=960 height=600></iframe>'
    with hosting(files, like_itch) as host:
        frame = visit(host.url, wait=False).page.frames[1]
        frame.wait_for_selector("body[data-state=playing]", timeout=60_000)
        assert frame.title() == frame.text_content("h1") == TITLE
        assert frame.text_content("#news") == LONG and frame.evaluate("window.hit") is None
        frame.get_by_role("button", name="Menu").press("Enter")
        expect(frame.get_by_role("status")).to_contain_text(TITLE)
