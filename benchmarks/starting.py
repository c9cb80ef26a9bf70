"""Start-up in Chromium, beside an empty page of stock Pyodide and pygame-ce."""

import shutil
import subprocess
from collections import Counter
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

from playwright.sync_api import sync_playwright

from game.web import runtime
from game.web.packs.release import LAZY
from tests.support.browser.browsing import COMMAND, launch_options, static_host
from tests.support.browser.hosting import gzipped, gzipping, hosting

PAGES = "baseline", "game"
# A throttled visit is long, and varies little, since the line sets its pace.
THROTTLED_ROUNDS, LOOPBACK_ROUNDS = 3, 5
SETTLING_MS = 400  # after the browser's own start, which is not timed
CACHING_MS = 2000  # after a first visit, for either page's caches to fill
NOTE_FIRST_FRAME = """
new MutationObserver(() => {
  if (document.body?.dataset.state === "playing") window.firstFrameMs ??= performance.now();
}).observe(document, { subtree: true, attributeFilter: ["data-state"] });
"""
FIRST_PAINT = "performance.getEntriesByName('first-contentful-paint')[0]?.startTime"
BROADBAND = {
    "offline": False,
    "latency": 60,
    "downloadThroughput": 10e6 / 8,
    "uploadThroughput": -1,
}


def baseline(folder):
    """Writes the stock page, with the runtime beside it."""
    shutil.copytree(Path(__file__).parent / "peers/baseline", folder)
    shutil.copytree(runtime.ensure(), folder, dirs_exist_ok=True, copy_function=shutil.copy2)


class Visit(NamedTuple):
    """Milliseconds from the start of a navigation."""

    first_frame: float
    first_paint: float | None


def visit(context, url, network=None, stay_ms=0):
    page = context.new_page()
    if network:
        session = context.new_cdp_session(page)
        session.send("Network.enable")
        session.send("Network.emulateNetworkConditions", network)
    page.add_init_script(NOTE_FIRST_FRAME)
    page.goto(url)
    first_frame = page.wait_for_function("window.firstFrameMs", polling=100).json_value()
    first_paint = page.evaluate(FIRST_PAINT)
    page.wait_for_timeout(stay_ms)
    page.close()
    return Visit(first_frame, first_paint)


@contextmanager
def new_profile(playwright):
    """A Chromium that has visited nothing. Unlike a private window, it keeps its caches on disk."""
    with (
        TemporaryDirectory() as profile,
        playwright.chromium.launch_persistent_context(profile, **launch_options()) as context,
    ):
        context.pages[0].wait_for_timeout(SETTLING_MS)
        yield context


def start(scratch):
    """To the first frame that takes input; median of 3 throttled, or 5 on loopback, in turn."""
    www = scratch / "www"
    baseline(www / "baseline")
    subprocess.run([*COMMAND, "site", www / "game"], check=True, capture_output=True)
    files = {
        file.relative_to(www).as_posix(): file.read_bytes()
        for file in www.rglob("*")
        if file.is_file()
    }
    megabytes = Counter()
    for name, content in files.items():  # which also has each gzipped before anything is timed
        if not name.endswith(LAZY):
            megabytes[name.split("/")[0]] += len(gzipped(content)) / 1e6

    rows = "first visit, 10 Mbit/s and 60 ms", "first visit, loopback", "return visit, loopback"
    throttled, first, again = results = [{page: [] for page in PAGES} for _ in rows]
    with sync_playwright() as playwright:
        with hosting(files, gzipping) as host:
            for page in PAGES * THROTTLED_ROUNDS:
                with new_profile(playwright) as context:
                    throttled[page].append(visit(context, f"{host.url}{page}/", BROADBAND))
        with static_host(www) as url:
            for page in PAGES * LOOPBACK_ROUNDS:
                with new_profile(playwright) as context:
                    first[page].append(visit(context, f"{url}{page}/", stay_ms=CACHING_MS))
                    again[page].append(visit(context, f"{url}{page}/"))

    yield "what", "baseline", "Treasure Maze", "ratio"
    for row, visits in zip(rows, results, strict=True):
        theirs, ours = (median(each.first_frame for each in visits[page]) for page in PAGES)
        yield row, f"{theirs:.0f} ms", f"{ours:.0f} ms", f"{ours / theirs:.2f}"
    theirs, ours = (megabytes[page] for page in PAGES)
    yield (
        "all of a first visit, gzipped",
        f"{theirs:.2f} MB",
        f"{ours:.2f} MB",
        f"{ours / theirs:.2f}",
    )
    painted = median(each.first_paint for each in throttled["game"])
    yield "picture and progress bar, 10 Mbit/s", "", f"{painted:.0f} ms", ""
