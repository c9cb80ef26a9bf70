import os
from contextlib import ExitStack
from datetime import datetime
from functools import partial

import pytest
from hypothesis import HealthCheck, settings
from playwright.sync_api import expect

from game.design import series
from game.session.play.game import Game
from game.session.store import dailies
from tests.support.browsing import DESKTOP, Player, chromium, launch_options, served
from tests.support.commands import run_in_process
from tests.support.desk import Desk
from tests.support.memory import FIRST, Memory, small_maze

os.environ |= {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
# Should the cache be empty, no test goes to a CDN: nothing listens on this port.
os.environ["TREASURE_MAZE_MIRROR"] = "http://127.0.0.1:1"
# Storing the site for a next visit takes as long again as starting it.
NO_NEXT_VISIT = """
if (navigator.serviceWorker) {
  navigator.serviceWorker.register = () => Promise.reject("no next visit");
}
"""
# Each new profile would load two pages for its address bar, which cost a third of a test. This flag
# takes the place of Playwright's own, so the rest are those of its list that bear on these tests.
UNWANTED_FEATURES = """
WebUIOmniboxPopup WebUIOmniboxAimPopup WebUIOmniboxFullPopup
AimEnabled AvoidUnnecessaryBeforeUnloadCheckSync DestroyProfileOnBrowserClose HttpsUpgrades
HttpsFirstBalancedModeAutoEnable LensOverlay MediaRouter NetworkTimeServiceQuerying
OptimizationHints PaintHolding PreconnectToSearch ThirdPartyStoragePartitioning
"""
NO_EXTRAS = "--disable-features=" + ",".join(UNWANTED_FEATURES.split())
# Most pages close before optimising Python's WebAssembly has paid for itself.
NO_OPTIMISING = "--js-flags=--liftoff-only"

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
    """The installs, then the browser's tests, then the rest. An idle process takes work from the
    end, so the rest run beside the installs, which are the longest."""

    def place(item):
        return not item.get_closest_marker("install"), not item.get_closest_marker("browser")

    items.sort(key=place)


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
    """Sets the clock to half past an hour of a day in January 2027; at first, to the 20th."""

    def set_to(day, hour=12):
        monkeypatch.setattr(dailies, "local_time", lambda: datetime(2027, 1, day, hour, 30))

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
    """Closed after each module: while it is open, Playwright holds this thread's event loop."""
    with chromium(flags=[NO_EXTRAS, NO_OPTIMISING]) as launched:
        yield launched


@pytest.fixture(scope="session")
def campaign_url():
    with served() as url:
        yield url


@pytest.fixture
def visit(browser, campaign_url):
    """Opens the game in a fresh profile, or in a context given. No page may report an error.

    A profile stores the site only if it is `returning`. One that is `optimising` runs WebAssembly
    as players' browsers do, which is slower to start, and twice as fast from then on.
    """
    players = []

    def new_profile(before="", returning=False, optimising=False, **device):
        within = browser
        if optimising:
            within = opened.enter_context(browser.browser_type.launch(**launch_options(NO_EXTRAS)))
        context = opened.enter_context(within.new_context(**(DESKTOP | device)))
        context.add_init_script(before)
        if not returning:
            context.add_init_script(NO_NEXT_VISIT)
        return context

    def open_page(url=campaign_url, context=None, wait=True, **profile):
        players.append(Player(context or new_profile(**profile), url, wait))
        return players[-1]

    with ExitStack() as opened:
        yield open_page
    assert not [error for player in players for error in player.errors]
