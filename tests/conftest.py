import gc
import os
from contextlib import ExitStack, chdir
from datetime import datetime, timedelta, timezone
from functools import partial

import pytest
from hypothesis import HealthCheck, settings
from playwright.sync_api import expect

from game.cli.arguments import parse
from game.cli.importing import import_maze
from game.design import series
from game.session.play.game import Game
from game.session.store import dailies
from tests.support.browser.browsing import Player, served
from tests.support.browser.profiles import SharedChromium
from tests.support.commands import run_in_process
from tests.support.desk import Desk
from tests.support.memory import FIRST, Memory, small_maze

os.environ |= {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
# Should the cache be empty, no test goes to a CDN: nothing listens on this port.
os.environ["TREASURE_MAZE_MIRROR"] = "http://127.0.0.1:1"
SHARED_CHROMIUM = SharedChromium()
FIRST_MARKS = "install", "slow", "browser"

expect.set_options(timeout=20_000)
settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_xdist_auto_num_workers():
    """One more than the cores, as the installs and the browser's tests spend time waiting."""
    cores = yield
    return cores + 1


def pytest_collection_modifyitems(items):
    """The installs, the slow tests, the browser's tests, then the rest. An idle process takes work
    from the end, so the rest run beside the installs, which are the longest."""
    items.sort(key=lambda item: [not item.get_closest_marker(mark) for mark in FIRST_MARKS])


def pytest_collection_finish():
    """The modules and the collected tests last to the end, so the collector need not visit them."""
    gc.freeze()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_teardown(item, nextitem):
    """Closes Chromium before a module that may not need it: while it is open, Playwright holds
    this thread's event loop."""
    try:
        return (yield)
    finally:
        if not nextitem or not (
            nextitem.path == item.path or nextitem.get_closest_marker("browser")
        ):
            SHARED_CHROMIUM.close()


@pytest.fixture
def cli(tmp_path):
    """Runs `treasure-maze` in this process, in the test's folder."""
    return partial(run_in_process, tmp_path)


@pytest.fixture
def desk(tmp_path, monkeypatch):
    """The desktop game, with its progress and its files in the test's folder."""
    monkeypatch.chdir(tmp_path)
    return Desk(tmp_path)


@pytest.fixture
def storage():
    return Memory()


@pytest.fixture
def game(storage):
    """The first level in play, with no screen."""
    return Game(storage.tab(), FIRST)


@pytest.fixture
def set_clock(monkeypatch):
    """Sets the clock to half past an hour of a day in January 2027; at first, to the 20th.
    `zone` is in hours east of Greenwich."""

    def set_to(day, hour=12, zone=0):
        moment = datetime(2027, 1, day, hour, 30, tzinfo=timezone(timedelta(hours=zone)))
        monkeypatch.setattr(dailies, "local_time", lambda: moment)

    set_to(20)
    return set_to


@pytest.fixture(scope="module")
def small_mazes():
    """Endless has small mazes with a known par."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(series, "endless", small_maze)
        yield


@pytest.fixture(scope="module")
def browser():
    return SHARED_CHROMIUM.browser


@pytest.fixture(scope="session")
def campaign_url():
    with served() as url:
        yield url


@pytest.fixture
def visit(campaign_url):
    """Opens the game in a profile with no records, or in a context given. No page may report an
    error. `before` is a script to run ahead of the page's own.

    A test's first page of the campaign is a return visit, which starts in half the time, unless the
    test asks for a `first_visit` or gives any of the options of `SharedChromium.new_profile`.
    """
    players = []

    def open_page(
        url=campaign_url, context=None, wait=True, before="", first_visit=False, **options
    ):
        if context is None:
            if url.startswith(campaign_url) and not (players or first_visit or options):
                profile = SHARED_CHROMIUM.warm_profile(campaign_url)
            else:
                profile = SHARED_CHROMIUM.new_profile(**options)
            context = opened.enter_context(profile)
        players.append(Player(context, url, wait, before))
        return players[-1]

    with ExitStack() as opened:
        yield open_page
    assert not [error for player in players for error in player.errors]


@pytest.fixture
def run_import(tmp_path, capsys):
    """Imports some bytes to out.maze, and gives the status and the messages."""

    def imported(name, data, *options):
        (tmp_path / name).write_bytes(data.encode() if isinstance(data, str) else data)
        with chdir(tmp_path):
            status = import_maze(parse(["import", f"./{name}", "out.maze", *options]))
        return status, capsys.readouterr().err

    return imported
