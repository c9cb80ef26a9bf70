"""Start-up in Chromium, beside an empty page of stock Pyodide and pygame-ce."""

import gzip
import shutil
import subprocess
from pathlib import Path
from statistics import median

from game.web import runtime
from tests.browsing import COMMAND, chromium, static_host

NOTE_FIRST_FRAME = """
new MutationObserver(() => {
  if (document.body?.dataset.state === "playing") window.firstFrameMs ??= performance.now();
}).observe(document, { subtree: true, attributeFilter: ["data-state"] });
"""
FIRST_PAINT = "performance.getEntriesByName('first-contentful-paint')[0]?.startTime"


def baseline(folder):
    """Writes the stock page, with the runtime beside it."""
    shutil.copytree(Path(__file__).parent / "peers/baseline", folder)
    shutil.copytree(runtime.ensure(), folder, dirs_exist_ok=True, copy_function=shutil.copy2)


def visit(context, url):
    page = context.new_page()
    page.add_init_script(NOTE_FIRST_FRAME)
    page.goto(url)
    took = page.wait_for_function("window.firstFrameMs", polling=250).json_value()
    painted = page.evaluate(FIRST_PAINT)
    page.wait_for_timeout(2000)  # for either page's caches to fill
    page.close()
    return took, painted


def start(scratch):
    """To the first frame that takes input, from a static host on loopback; median of 11."""
    baseline(scratch / "www/baseline")
    subprocess.run([*COMMAND, "site", scratch / "www/game"], check=True, capture_output=True)
    visits = {"baseline": [], "game": []}
    with static_host(scratch / "www") as url:
        for number in range(11):
            for name, results in visits.items():
                with chromium(scratch / f"profile-{name}-{number}") as context:
                    context.pages[0].wait_for_timeout(1000)  # the browser's own start is not timed
                    results.append([visit(context, f"{url}{name}/") for _ in range(2)])
    yield "what", "baseline", "Treasure Maze", "ratio"
    for index, name in enumerate(["first visit", "return visit"]):
        theirs, ours = (median(run[index][0] for run in results) for results in visits.values())
        yield name, f"{theirs:.0f} ms", f"{ours:.0f} ms", f"{ours / theirs:.2f}"
    theirs, ours = (
        sum(
            len(gzip.compress(file.read_bytes()))
            for file in (scratch / "www" / name).rglob("*")
            if file.is_file()
        )
        / 1e6
        for name in visits
    )
    yield "whole site, gzipped", f"{theirs:.2f} MB", f"{ours:.2f} MB", f"{ours / theirs:.2f}"
    yield (
        "picture and progress bar",
        "",
        f"{median(run[0][1] for run in visits['game']):.0f} ms",
        "",
    )
