"""`play`, `runtime` and `site`: the commands that need the browser runtime."""

import webbrowser
from argparse import Namespace
from contextlib import suppress
from threading import Thread

from game.cli.checking import check_paths
from game.cli.levels import open_pack
from game.cli.status import OK, warn
from game.maze import InputError
from game.maze.pack_file import is_pack_file
from game.maze.pack_file.source import PackSource, is_zip
from game.solver import DEFAULT_TIME_LIMIT
from game.web.archive import check_replaceable, write_archive
from game.web.publishing import publish
from game.web.runtime import ensure as ensure_runtime
from game.web.server import Server
from game.web.site import build as build_site
from game.web.site import builder


def play(options: Namespace) -> int:
    source = open_pack(options.path)
    with Server(options.port, source) as server:
        server.offer(builder(ensure_runtime()))
        with suppress(KeyboardInterrupt):  # once it serves, that is how it is meant to end
            print(f"{source.read().info.game_title} is at {server.url} (Ctrl-C stops it)")
            if not options.no_open:  # in a thread: opening a terminal's browser does not return
                Thread(target=webbrowser.open, args=[server.url], daemon=True).start()
            server.serve_forever()
    return OK


def runtime(options: Namespace) -> int:
    print(ensure_runtime(options.build))
    return OK


def site(options: Namespace) -> int:
    as_archive = is_zip(options.target)
    if as_archive:
        check_replaceable(options.target)  # now, as checking the levels can take minutes
    if options.levels:
        if is_pack_file(options.levels):
            raise InputError(f"{options.levels}: give the pack's folder, not this file")
        status = check_paths([options.levels], DEFAULT_TIME_LIMIT)
        if status != OK:
            warn("nothing was written, as the pack failed its check")
            return status
    files = build_site(ensure_runtime(), PackSource(options.levels).read())
    if as_archive:
        write_archive(files, options.target)
        print(f"The site is in {options.target}. Upload it to itch.io as an HTML game.")
    else:
        publish(files, options.target)
        print(f"The site is in {options.target}. Any static host can serve it.")
    return OK
