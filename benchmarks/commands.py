"""The command line, timed as whole processes."""

import os
import subprocess
import sys
from pathlib import Path
from statistics import median
from time import perf_counter

from benchmarks.mazes import KINDS, maze
from game.maze import OPPOSITE, format_level
from game.maze.formats.judge import write_judge
from game.solver import solve
from tests.support.browser.browsing import COMMAND

PEER = Path(__file__).parent / "peers/pairwise_bfs.cpp"
# A child's peak memory includes its parent's at the fork, so a small parent has to measure it.
PEAK_MEMORY = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def timed(command, stdin=None):
    """The seconds that a command takes, and its output."""
    began = perf_counter()
    with Path(stdin or os.devnull).open("rb") as source:
        output = subprocess.run(
            list(map(str, command)), stdin=source, capture_output=True, check=True
        ).stdout
    return perf_counter() - began, output


def dithering(level, steps):
    """A run of `steps` moves that follows a good route, but steps back too often to finish it."""
    route = solve(level, time_limit=0).moves[:-1]
    slips = max(1, steps // len(route))
    return "".join(move + (OPPOSITE[move] + move) * slips for move in route)[:steps]


def judge(scratch):
    """1,000 different mazes of 100x100 with 5 chests; median of 5 runs, taken in turn."""
    subprocess.run(["g++", "-O2", "-o", scratch / "peer", PEER], check=True)
    yield "mazes", "C++", "`judge`", "times as fast"
    for kind in KINDS:
        cases = scratch / "cases.txt"
        cases.write_text(write_judge([maze(kind, 100, 5, 5000 + seed) for seed in range(1000)]))
        pairs = [
            (timed([scratch / "peer"], cases), timed([*COMMAND, "judge"], cases)) for _ in range(5)
        ]
        assert all(theirs[1].split() == ours[1].split() for theirs, ours in pairs), (
            "the answers differ"
        )
        theirs, ours = (median(pair[side][0] for pair in pairs) for side in (0, 1))
        yield kind, f"{theirs:.2f} s", f"{ours:.2f} s", f"{theirs / ours:.1f}"


def stream(scratch):
    """`judge` on a long stream of all five kinds."""
    block = write_judge(
        [maze(kind, 100, 5, seed) for kind in KINDS for seed in range(4)]
    ).removesuffix("0 0\n")
    yield "input", "time", "peak memory"
    for megabytes in 20, 200:
        (scratch / "cases.txt").write_text(block * (megabytes * 10**6 // len(block) + 1))
        seconds, peak = timed(
            [sys.executable, "-c", PEAK_MEMORY, *COMMAND, "judge"], scratch / "cases.txt"
        )
        yield f"{megabytes} MB", f"{seconds:.2f} s", f"{int(peak) / 1024:.0f} MB"


def score(scratch):
    """`score --json --time-limit 1` on runs with a mistake every two or three steps; one run."""
    yield "level", "10,000 moves", "100,000 moves"
    for kind, size, chests in (
        ("braided", 15, 6),
        ("open", 256, 12),
        ("braided", 256, 30),
        ("perfect", 256, 255),
    ):
        level, file = maze(kind, size, chests, 77), scratch / "level.maze"
        file.write_text(format_level(level))
        figures = []
        for steps in 10_000, 100_000:
            command = [*COMMAND, "score", file, dithering(level, steps), "--json"]
            seconds, peak = timed([sys.executable, "-c", PEAK_MEMORY, *command, "--time-limit", 1])
            figures.append(f"{seconds:.2f} s, {int(peak) / 1024:.0f} MB")
        yield f"{kind} {size}x{size}, {chests} chests", *figures


def commands(scratch):
    """Each command on a small and a large level; median of 3 runs."""

    def seconds(*arguments):
        times = []
        for _ in range(3):
            (scratch / "out.csv").unlink(missing_ok=True)  # or `convert` would find its work done
            times.append(timed([*COMMAND, *arguments])[0])
        return f"{median(times):.2f} s"

    columns = {}
    for size, chests in (15, 6), (256, 30):
        level, file = maze("braided", size, chests, 77), scratch / f"{size}.maze"
        file.write_text(format_level(level))
        best = solve(level).moves
        moves = (
            "".join(m + (OPPOSITE[m] + m) * (i % 50 == 9) for i, m in enumerate(best[:-1]))
            + best[-1]
        )
        columns[f"{size}x{size}, {chests} chests"] = {
            "`solve`": seconds("solve", file),
            "`score`, a slip every 50 steps": seconds("score", file, moves),
            "`check`": seconds("check", file),
            "`generate`": seconds(
                "generate", "--size", f"{size}x{size}", "--chests", chests, "--seed", 1
            ),
            "`convert`": seconds("convert", file, scratch / "out.csv"),
            "`render --route`": seconds("render", file, scratch / "out.png", "--route"),
        }
    small, large = columns.values()
    yield "command", *columns
    for name in small:
        yield name, small[name], large[name]
    for count in 100, 1000:
        (folder := scratch / f"{count} levels").mkdir()
        for seed in range(count):
            (folder / f"{seed}.maze").write_text(format_level(maze(KINDS[seed % 5], 15, 6, seed)))
        yield f"`check` on {count:,} levels", seconds("check", folder), ""
    yield "`site`, campaign", seconds("site", scratch / "site"), ""
