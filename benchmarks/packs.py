"""A large pack in the game, in Chromium."""

from statistics import median
from time import perf_counter

from benchmarks.mazes import maze
from benchmarks.playing import playing, record
from game.maze.pack_file.archive import write_zip
from game.maze.pack_file.contents import PackContents
from game.maze.pack_info import BUILT_IN_LOOKS, PackInfo, WorldInfo
from game.maze.packs import Entry
from tests.support.browser.browsing import chromium, pressing

WORLDS, LEVELS_A_WORLD = 10, 20
SIDE, CHESTS = 15, 6
WHEEL_TURNS, A_TURN = 40, 100


def packs(scratch):
    """A pack of 200 levels of 15x15 with 6 chests, at 1920x1080 in a new profile, so the first
    time includes the fetch of the code for packs. It is published while its check still runs."""
    yield "what", "time"
    data = write_zip(_large_pack())
    with chromium() as browser, playing(browser, scratch, maze("braided", 9, 3, 1)) as player:

        def timed(action, status):
            began = perf_counter()
            action()
            shown = "text => document.getElementById('status').textContent.includes(text)"
            player.page.wait_for_function(shown, arg=status, timeout=300_000)
            return f"{perf_counter() - began:.2f} s"

        def press(key):
            return lambda: player.python(pressing(key))

        def scroll():
            for _ in range(WHEEL_TURNS):
                player.page.mouse.wheel(0, A_TURN)
                player.frames(1)

        yield "from the drop to Play or Edit", timed(lambda: player.drop("a.zip", data), "200 lev")
        yield "from Edit to the pack's screen", timed(press("e"), "Pack: Large")
        yield "from Publish to the archive", timed(press("p"), "Ready to publish")
        yield "the rest of the check", timed(press("escape"), "flags")
        player.page.mouse.move(960, 540)
        work = [frame[1] for frame in record(player, scroll)]
        yield "a frame of scrolling, median, worst", f"{median(work):.0f} ms, {max(work):.0f} ms"


def _large_pack():
    looks = BUILT_IN_LOOKS * WORLDS
    worlds = [WorldInfo(f"world-{number}", look=looks[number]) for number in range(WORLDS)]
    entries = []
    for seed in range(WORLDS * LEVELS_A_WORLD):
        name = f"{worlds[seed // LEVELS_A_WORLD].folder}/{seed:03}.maze"
        entries.append(Entry(name, maze("braided", SIDE, CHESTS, seed)))
    return PackContents(PackInfo("Large", worlds=tuple(worlds)), tuple(entries))
