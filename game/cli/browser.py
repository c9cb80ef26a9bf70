"""`play`, `runtime` and `site`: the commands that need the browser runtime."""

import sys
import webbrowser
from argparse import Namespace
from contextlib import suppress
from threading import Thread

from game.cli.designing import check_paths, open_pack
from game.maze.packs import PackSource
from game.solver import DEFAULT_TIME_LIMIT
from game.web import runtime as runtimes
from game.web import site as sites
from game.web.server import Server


def play(options: Namespace) -> int:
    source = open_pack(options.path)
    with Server(options.port, source) as server, suppress(KeyboardInterrupt):
        server.site = sites.build(runtimes.ensure(), source.read())
        print(f"Treasure Maze is at {server.url} (Ctrl-C stops it)", flush=True)
        if not options.no_open:  # in a thread, since opening a terminal's browser does not return
            Thread(target=webbrowser.open, args=[server.url], daemon=True).start()
        server.serve_forever()
    return 0


def runtime(options: Namespace) -> int:
    print(runtimes.ensure(options.build))
    return 0


def site(options: Namespace) -> int:
    if options.levels and (status := check_paths([options.levels], DEFAULT_TIME_LIMIT)):
        print(
            "treasure-maze: nothing was written, as the levels failed their check", file=sys.stderr
        )
        return status
    sites.write(sites.build(runtimes.ensure(), PackSource(options.levels).read()), options.target)
    print(f"The site is in {options.target}. Any static host can serve it.")
    return 0
