"""Publishing from a page, which fetches the release from its own site."""

import asyncio
from typing import Any

import js
from pyodide.ffi import JsException, to_js

from game.maze import InputError
from game.maze.packs import Pack
from game.ui.host import Publishing
from game.web.packs.release import Download, Files
from game.web.packs.zipping import make_archive

AS_SERVED = "application/x-xz, */*"  # accepted; sw.js then does not answer with its unpacked copy
GONE = 403, 404, 410  # how hosts answer for a file that they do not have
NO_ANSWER = "The game's files could not be fetched. Check your connection, and try again."
UPDATED = (
    "This site no longer has the files of the game that is open, so it may have been updated. "
    "Reload the page, and publish again."
)


def publish(pack: Pack) -> Publishing:
    download = Download(js.kitPath, _get)
    task = asyncio.ensure_future(_outcome(download))
    try:
        while not task.done():
            yield "Fetching the game's files.", download.share
    finally:
        task.cancel()
    release = task.result()
    if isinstance(release, InputError):
        raise release
    return (yield from make_archive(release, pack))


async def _outcome(download: Download) -> Files | InputError:
    """The release, or why not. Pyodide logs any error that ends a task as unhandled."""
    try:
        return await download.run()
    except InputError as error:
        return error


async def _get(path: str, afresh: bool) -> bytes:
    options = {
        "cache": "reload" if afresh else "default",
        "headers": {"Accept": AS_SERVED} if path.endswith(".xz") else {},
    }
    try:
        response = await js.fetch(path, to_js(options, dict_converter=js.Object.fromEntries))
        if _is_missing(response):
            raise InputError(UPDATED)
        if not response.ok:
            raise InputError(f"This site answered with error {response.status}. Try again later.")
        data: bytes = (await response.arrayBuffer()).to_bytes()
    except JsException:
        raise InputError(NO_ANSWER) from None
    return data


def _is_missing(response: Any) -> bool:
    """Some hosts answer for a missing file with a page, and call that a success."""
    is_page = (response.headers.get("Content-Type") or "").startswith("text/html")
    return response.status in GONE or bool(response.ok and is_page)
