"""A release: the parts of a site that are the same for every pack.

One part, the kit, names all the others, and has the text that the rest of a site is made from. So
any site holds all that it takes to make another.
"""

import asyncio
import json
from collections.abc import Awaitable, Callable
from hashlib import sha256
from typing import NamedTuple

from game.maze import InputError
from game.ui.host import Part

Files = dict[str, bytes]
# Gives a site's file, by its path and whether to pass over any cached copy. Raises InputError.
Get = Callable[[str, bool], Awaitable[bytes]]

HASHED_FOLDER = "files/"
HASH_DIGITS = 16
KIT = "kit.json"
LAZY = (*(f"{part}.xz" for part in Part), KIT)  # what a page fetches only when it is needed
ALTERED = (
    "This site's files did not arrive as they were made. Reload the page, and try again. "
    "If its host changes the files that it serves, save the pack and publish it from another site."
)


class Kit(NamedTuple):
    paths: dict[str, str]  # where each of the release's other parts is on a site
    templates: dict[str, str]  # the files that depend on the pack, with a {{name}} for each value
    scripts: dict[str, str]  # the values that do not
    notices: dict[str, str]  # the files that the licences require
    lock: dict[str, object]  # Pyodide's lock file

    def encode(self) -> bytes:
        return json.dumps(self._asdict()).encode()

    @classmethod
    def decode(cls, data: bytes) -> "Kit":
        return cls(**json.loads(data))


def digest(data: bytes) -> str:
    """A short name for a file's content."""
    return sha256(data).hexdigest()[:HASH_DIGITS]


def paths_of(parts: Files) -> dict[str, str]:
    """Where each part goes on a site: under a name that has its digest."""
    return {part: f"{HASHED_FOLDER}{digest(data)}-{part}" for part, data in parts.items()}


class Download:
    """Gets a release back from a site that was made from it."""

    def __init__(self, kit_path: str, get: Get) -> None:
        self._kit_path, self._get = kit_path, get
        self._parts: Files = {}
        self._expected = 1

    @property
    def share(self) -> float:
        """How much of it is here, from 0 to 1."""
        return len(self._parts) / self._expected

    async def run(self) -> Files:
        """The release's parts, each checked against its digest. Raises InputError."""
        await self._fetch(KIT, self._kit_path)
        paths = Kit.decode(self._parts[KIT]).paths
        self._expected += len(paths)
        await asyncio.gather(*(self._fetch(part, path) for part, path in paths.items()))
        return self._parts

    async def _fetch(self, part: str, path: str) -> None:
        for afresh in False, True:  # a cache may hold a damaged copy
            data = await self._get(path, afresh)
            if paths_of({part: data})[part] == path:
                self._parts[part] = data
                return
        raise InputError(ALTERED)
