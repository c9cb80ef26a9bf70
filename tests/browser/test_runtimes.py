"""Every kind of site that users get: on each pygame-ce wheel, and as source where Deno is not."""

import gzip
import lzma
import os
import shutil
import sys
import tomllib
from ast import literal_eval
from types import SimpleNamespace

import pytest
from packaging.requirements import Requirement

from game.maze.pack_file.source import PackSource
from game.web import bundles, runtime, site
from game.web.packs.release import KIT, LAZY
from tests.support.browser.browsing import AUDIO, PHONE, wait_until_stored
from tests.support.browser.hosting import hosting
from tests.support.browser.publishing import assert_same_site, published
from tests.support.files.drawings import in_each_format, shows
from tests.support.files.pngs import every_kind
from tests.support.paths import ROOT
from tests.support.pixels import CHEST_LID, JOHNS_SHIRT, cells_with
from tests.support.slow import SAMPLE_BEST, SAMPLE_WORSE

PUBLISHED_WHEEL = os.environ.get("TREASURE_MAZE_TEST_WHEEL")
WHEELS = ["cached", "published"] if PUBLISHED_WHEEL else ["cached"]
MOST_BYTES = 4_850_000  # of all that a first visit downloads, from a host that gzips


def campaign(folder):
    return site.build(folder, PackSource(None).read())


@pytest.fixture(scope="module", params=WHEELS)
def host(request, tmp_path_factory):
    folder = runtime.ensure()
    if request.param == "published":
        folder = shutil.copytree(folder, tmp_path_factory.mktemp("runtime") / folder.name)
        shutil.copyfile(PUBLISHED_WHEEL, folder / runtime.WHEEL)
    with hosting(campaign(folder)) as serving:
        yield serving


def test_a_first_visit_is_small(host):
    fetched = [data for name, data in host.site.items() if not name.endswith(LAZY)]
    assert sum(len(gzip.compress(data, 1)) for data in fetched) < MOST_BYTES


@pytest.mark.browser
@pytest.mark.slow
def test_keys_pictures_sound_a_return_visit_and_publishing(host, visit):
    player = visit(host.url, wait=False, returning=True, optimising=True)
    player.walk(SAMPLE_WORSE[:2])  # most likely while it loads
    player.ready()
    player.sees("Steps 2")
    player.press("r")
    assert cells_with(player, JOHNS_SHIRT) == {(0, 4)}
    assert cells_with(player, CHEST_LID) == {(0, 0), (0, 2)}
    assert player.python("import pygame; bool(pygame.mixer.get_init())")
    wait_until_stored(player)
    player.reload()
    assert player.page.evaluate("restored")
    player.walk(SAMPLE_BEST)
    player.sees("Solved", "3 stars")

    assert not [name for name in host.asked if name.endswith((bundles.PACKS, KIT))]
    assert_same_site(published(player), host.site)  # though the worker holds bundles unpacked


@pytest.mark.browser
def test_touch_and_the_other_screens(host, visit):
    player = visit(host.url, **PHONE)
    player.touch([(200, 300), (203, 340), (205, 400), (205, 460)])
    player.sees("Steps 1")
    player.point(*player.cell(0, 2))
    player.sees("Chests 1/2")
    for labels, text in (
        (["Levels", "Daily"], "Daily 2"),
        (["Levels", "Create", "Editor"], "Editor"),
    ):
        player.click(*labels)
        player.sees(text)


@pytest.mark.browser
def test_each_picture_format_is_read_and_every_kind_of_png_keeps_its_colours(host, visit):
    player = visit(host.url)
    player.page.evaluate("fetchPart('importers')")
    player.python("from game.importing.picture import ReadOptions, read_picture")

    def tokens_of(data):
        return player.python(f"repr(read_picture({data!r}, '', ReadOptions()).tokens)")

    for name, data, rows in in_each_format():
        assert shows(literal_eval(tokens_of(data)), rows), name
    for name, png, tokens in every_kind():
        assert tokens_of(png) == repr(tokens), name


@pytest.mark.browser
def test_stopped_sound_resumes_on_a_gesture_and_when_the_page_is_shown(host, visit):
    def show():
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")

    player = visit(host.url, **PHONE)
    page = player.page
    show()  # before there is any sound to resume
    player.walk("D")
    page.wait_for_function(f"wasm.SDL2 && {AUDIO}?.state == 'running'")
    # Twice each, since Emscripten itself may resume on the first gesture of a kind.
    for wake in [lambda: player.press("x"), lambda: page.touchscreen.tap(1, 1), show] * 2:
        assert page.evaluate(f"{AUDIO}.suspend().then(() => {AUDIO}.state)") == "suspended"
        wake()
        page.wait_for_function(f"{AUDIO}.state == 'running'")


@pytest.mark.browser
@pytest.mark.slow
def test_without_deno_the_site_ships_source_and_plays(monkeypatch, visit):
    monkeypatch.setitem(sys.modules, "deno", None)
    with hosting(campaign(runtime.ensure())) as host:
        player = visit(host.url, returning=True, optimising=True)
        player.walk(SAMPLE_BEST)
        player.sees("Solved", "3 stars")
        assert player.python("import game.page; game.page.__file__").endswith("page.py")
        wait_until_stored(player)
        player.reload()
        player.sees("3 stars")
        assert player.page.evaluate("restored")


def test_a_deno_for_another_system_counts_as_none(monkeypatch, tmp_path):
    """As on a 32-bit system with a 64-bit kernel, which pip takes for a 64-bit one."""
    (program := tmp_path / "deno").write_bytes(b"\x7fELF")
    program.chmod(0o755)
    monkeypatch.setitem(sys.modules, "deno", SimpleNamespace(find_deno_bin=lambda: str(program)))
    assert b'"game/page.py"' in lzma.decompress(bundles.build(runtime.ensure())["game.xz"])


@pytest.mark.parametrize(
    ("system", "machine", "has_wheel"),
    [
        ("linux", "x86_64", True),
        ("linux", "aarch64", True),
        ("darwin", "x86_64", True),
        ("darwin", "arm64", True),
        ("win32", "AMD64", True),
        ("win32", "ARM64", False),
        ("win32", "x86", False),
        ("linux", "i686", False),
        ("linux", "armv7l", False),
        ("freebsd14", "amd64", False),
    ],
)
def test_deno_is_required_only_where_it_has_a_wheel(system, machine, has_wheel):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    markers = [
        need.marker for need in map(Requirement, project["dependencies"]) if need.name == "deno"
    ]
    platform = {"sys_platform": system, "platform_machine": machine, "platform_version": "#1 SMP"}
    assert any(marker.evaluate(platform) for marker in markers) == has_wheel


@pytest.mark.browser
def test_python_stays_on_the_browsers_own_stack(visit):
    assert visit(first_visit=True).page.evaluate("wasm.jspiSupported") is False
