"""Start-up in Chromium, beside an empty page of stock Pyodide and pygame-ce."""

import shutil
import subprocess
from collections import Counter
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from game.web import bundles, runtime
from tests.support.browsing import COMMAND, chromium, static_host
from tests.support.hosting import gzipped, gzipping, hosting

PAGES = "baseline", "game"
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


def visit(context, url, network=None):
    page = context.new_page()
    if network:
        session = context.new_cdp_session(page)
        session.send("Network.enable")
        session.send("Network.emulateNetworkConditions", network)
    page.add_init_script(NOTE_FIRST_FRAME)
    page.goto(url)
    took = page.wait_for_function("window.firstFrameMs", polling=250).json_value()
    painted = page.evaluate(FIRST_PAINT)
    page.wait_for_timeout(2000)  # for either page's caches to fill
    page.close()
    return took, painted


@contextmanager
def fresh_browser():
    with TemporaryDirectory() as profile, chromium(profile) as context:
        context.pages[0].wait_for_timeout(1000)  # the browser's own start is not timed
        yield context


def start(scratch, rounds=11):
    """To the first frame that takes input; median of 11, taken in turn."""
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
        if not name.endswith(bundles.IMPORTERS):
            megabytes[name.split("/")[0]] += len(gzipped(content)) / 1e6

    rows = "first visit, 10 Mbit/s and 60 ms", "first visit, loopback", "return visit, loopback"
    slow, first, again = results = [{page: [] for page in PAGES} for _ in rows]
    with static_host(www) as url, hosting(files, gzipping) as far_host:
        for _ in range(rounds):
            for page in PAGES:
                with fresh_browser() as context:
                    slow[page].append(visit(context, f"{far_host.url}{page}/", BROADBAND))
                with fresh_browser() as context:
                    first[page].append(visit(context, f"{url}{page}/"))
                    again[page].append(visit(context, f"{url}{page}/"))

    yield "what", "baseline", "Treasure Maze", "ratio"
    for row, visits in zip(rows, results, strict=True):
        theirs, ours = (median(took for took, _ in visits[page]) for page in PAGES)
        yield row, f"{theirs:.0f} ms", f"{ours:.0f} ms", f"{ours / theirs:.2f}"
    theirs, ours = (megabytes[page] for page in PAGES)
    yield (
        "all of a first visit, gzipped",
        f"{theirs:.2f} MB",
        f"{ours:.2f} MB",
        f"{ours / theirs:.2f}",
    )
    painted = median(painted for _, painted in slow["game"])
    yield "picture and progress bar, 10 Mbit/s", "", f"{painted:.0f} ms", ""
