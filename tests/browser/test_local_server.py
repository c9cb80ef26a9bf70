"""The server that `treasure-maze play` starts."""

import http.client
from urllib.parse import urlsplit

import pytest

from tests.support.browser.browsing import served

pytestmark = pytest.mark.browser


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
