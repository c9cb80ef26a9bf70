"""Publishing from a window, which builds the release in a thread."""

from concurrent.futures import Future
from threading import Thread

from game.maze import InputError
from game.maze.packs import Pack
from game.ui.host import Publishing
from game.web import runtime, site
from game.web.packs.release import Files
from game.web.packs.zipping import make_archive

GETTING = "Getting the browser runtime. This is done once, and may take a minute."
PACKING = "Packing the game for browsers."


class Publisher:
    """Keeps the release for the next pack. A build goes on if its publishing is cancelled."""

    def __init__(self) -> None:
        self._release: Future[Files] | None = None
        self._doing = PACKING

    def publish(self, pack: Pack) -> Publishing:
        release = self._release
        if release is None or (release.done() and release.exception()):
            release = self._release = Future()
            # A daemon, so that closing the window does not wait for a download.
            Thread(target=self._build, args=[release], daemon=True).start()
        while not release.done():
            yield self._doing, None
        try:
            parts = release.result()
        except runtime.RuntimeUnavailable as error:
            cause = f"Publishing needs the browser runtime, but {error.cause}."
            raise InputError(f"{cause} Check your connection, and try again.") from None
        except OSError as error:
            raise InputError(f"The game could not be packed for browsers: {error}.") from None
        return (yield from make_archive(parts, pack))

    def _build(self, release: Future[Files]) -> None:
        try:
            if not runtime.is_cached():
                self._doing = GETTING
            folder = runtime.ensure()
            self._doing = PACKING
            release.set_result(site.build_release(folder))
        except Exception as error:  # which `publish` raises again, in the loop's own thread
            release.set_exception(error)
