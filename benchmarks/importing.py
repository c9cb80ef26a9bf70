"""How long `import` takes on the largest sources."""

from statistics import median

from benchmarks.commands import timed
from benchmarks.mazes import maze
from benchmarks.sources import WRITERS
from game.maze import MAX_SIDE, read_level
from tests.support.browser.browsing import COMMAND

RUNS = 3


def importing(scratch):
    """A 256x256 source of each kind, as a whole `import` process; the median of 3."""
    level, target = maze("braided", MAX_SIDE, 50, 1), scratch / "out.maze"
    yield "source", "size", "time"
    for name, write in WRITERS.items():
        data, options = write(level)
        (scratch / name).write_bytes(data)
        times = []
        for _ in range(RUNS):
            times.append(timed([*COMMAND, "import", scratch / name, target, *options])[0])
            assert read_level(target).rows == level.rows
            target.unlink()
        yield f"`{name}`", f"{len(data) / 1000:,.0f} kB", f"{median(times):.2f} s"
