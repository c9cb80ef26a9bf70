"""Starting on any host, and from the last whole release when a host lets the player down."""

import pytest

from game.maze.pack_file.source import PackSource
from game.web import runtime, site
from tests.support.browser import hosting as hosts
from tests.support.browser.browsing import wait_until_stored
from tests.support.browser.hosting import hosting

pytestmark = pytest.mark.browser
# Python takes longer to start than the page would wait for a silent host.
SLOW_DEVICE = """
const instantiate = WebAssembly.instantiateStreaming;
WebAssembly.instantiateStreaming = async (...values) => {
  await new Promise((resolve) => setTimeout(resolve, STALL_MS + 500));
  return instantiate(...values);
};
"""


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    """Builds a site whose one level has a given par."""

    def build(par):
        file = tmp_path_factory.mktemp("pack") / "one.maze"
        file.write_text("@" + "." * (par - 1) + "$")
        return site.build(runtime.ensure(), PackSource(file).read())

    return build


def with_new_program(files):
    """The site as a later version of the game would write it: its code has another name."""
    old = next(name for name in files if name.endswith("game.xz"))
    new = "files/0-game.xz"
    return {
        name.replace(old, new): data.replace(old.encode(), new.encode())
        for name, data in files.items()
    }


@pytest.mark.parametrize("habit", [hosts.gzipping, hosts.like_itch])
def test_it_starts_and_is_stored_whatever_a_host_does_to_its_files(habit, release, visit):
    with hosting(release(2), habit) as host:
        player = visit(host.url, returning=True)
        player.sees("Par 2")
        wait_until_stored(player)
        host.habit = hosts.not_found
        player.reload()
        player.sees("Par 2")
        assert player.page.evaluate("restored")


@pytest.mark.slow
def test_the_last_whole_release_starts_until_a_new_one_comes_in_full(release, visit):
    with hosting(release(2)) as host:
        player = visit(host.url, returning=True)
        wait_until_stored(player)
        player.walk("R")
        host.site = with_new_program(release(3))
        for ending, fault in (
            ("index.html", hosts.not_found),
            ("index.html", hosts.silent),
            ("levels.json", hosts.front_page),
            ("game.xz", hosts.not_found),
            ("game.xz", hosts.cut_short),
        ):
            host.faults = {ending: fault}
            player.page.reload(wait_until="commit")
            player.sees("Par 2", "Steps 1")
        assert host.hung_up.is_set(), "the request that timed out is still open"
        host.faults = {"sw.js": hosts.not_found}  # so the last release is still the one kept
        player.page.add_init_script(SLOW_DEVICE)
        player.reload()
        player.sees("Par 3")


def test_a_new_release_that_stalls_gives_way_to_the_last(release, visit):
    with hosting(release(2)) as host:
        player = visit(host.url, returning=True)
        wait_until_stored(player)
        host.site, host.faults = with_new_program(release(3)), {"game.xz": hosts.silent}
        player.page.clock.install()
        with player.page.expect_request("**/0-game.xz"):
            player.page.reload(wait_until="commit")
        player.sees("Loading")
        player.page.clock.fast_forward(player.page.evaluate("STALL_MS"))
        player.sees("Par 2")


@pytest.mark.parametrize("fault", [hosts.cut_short, hosts.front_page])
def test_a_damaged_file_on_a_first_visit_gets_a_message(fault, release, visit):
    with hosting(release(2)) as host:
        host.faults = {"python.wasm.xz": fault}
        player = visit(host.url, wait=False)
        player.sees("could not start", "python.wasm.xz")
        player.errors.clear()


def test_keys_pressed_while_loading_are_played_once(release, visit):
    with hosting(release(9)) as host:
        host.faults = {"pygame.xz": hosts.held_back}
        player = visit(host.url, wait=False)
        player.walk("RRRL")
        player.press("z", "Control+ArrowRight")
        player.sees("Loading")
        host.go_on.set()
        player.ready()
        player.walk("R")
        assert player.python("app.scene.game.run.moves") == "RRRR"
