import os
import subprocess

import pytest
from hypothesis import HealthCheck, settings

from tests.browsing import COMMAND, DESKTOP, Player, chromium, served
from tests.desk import Desk

os.environ |= {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
# Should the cache be empty, no test goes to a CDN: nothing listens on this port.
os.environ["TREASURE_MAZE_MIRROR"] = "http://127.0.0.1:1"
# Storing the site for a next visit takes as long again as starting it. The site's tests cover that.
NO_NEXT_VISIT = """
if (navigator.serviceWorker) {
  navigator.serviceWorker.register = () => Promise.reject("no next visit");
}
"""
settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    """The longest tests start first, so that other processes have work while they run."""
    items.sort(key=lambda item: not item.get_closest_marker("install"))


@pytest.fixture
def cli(tmp_path):
    """Runs `treasure-maze` in the test's folder."""

    def run(*arguments, stdin="", **variables):
        command = [*COMMAND, *map(str, arguments)]
        options = {"cwd": tmp_path, "env": os.environ | variables, "timeout": 300}
        done = subprocess.run(command, input=stdin, capture_output=True, text=True, **options)
        assert "Traceback" not in done.stderr
        return done

    return run


@pytest.fixture
def desk(tmp_path, monkeypatch):
    """The desktop game, with its progress and its files in the test's folder."""
    monkeypatch.chdir(tmp_path)
    return Desk(tmp_path)


@pytest.fixture(scope="module")
def browser():
    """Closed after each module: while it is open, Playwright holds this thread's event loop."""
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="session")
def campaign_url():
    with served() as url:
        yield url


@pytest.fixture
def visit(browser, campaign_url):
    """Opens the game in a fresh profile, or in a context given. No page may report an error."""
    contexts, players = [], []

    def open_page(url=campaign_url, context=None, before="", wait=True, **device):
        if context is None:
            contexts.append(context := browser.new_context(**(DESKTOP | device)))
            context.add_init_script(before)
            if url == campaign_url:
                context.add_init_script(NO_NEXT_VISIT)
        players.append(Player(context, url, wait))
        return players[-1]

    yield open_page
    for context in contexts:
        context.close()
    assert not [error for player in players for error in player.errors]
