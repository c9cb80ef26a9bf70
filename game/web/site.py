"""The site: every file that the game needs in a browser, for the local server or a static host.

All files but the page and the service worker have their content's hash in their name. The page
names exactly one release's files, so a browser can never run a mix of two.
"""

import json
import re
from collections.abc import Callable
from functools import partial
from hashlib import sha256
from importlib.metadata import files as installed_files
from pathlib import Path

from game import bundled
from game.maze.packs import Pack
from game.ui.drawing.board.picture import start_without_display
from game.web import branding, bundles
from game.web.bundles import LAZY, Files
from game.web.runtime import DECODER

PAGE = Path(__file__).with_name("page")
LIVE_LEVELS = "levels.json"
HASHED_FOLDER = "files/"
HASH_DIGITS = 16


def build(runtime: Path, pack: Pack) -> Files:
    """The site's files. A live pack's levels are left out, for the server to answer afresh."""
    return builder(runtime)(pack)


def builder(runtime: Path) -> Callable[[Pack], Files]:
    """A function that quickly builds the site for any pack. The bundles are made now, once."""
    start_without_display()
    return partial(_assemble, runtime, bundles.build(runtime))


def _assemble(runtime: Path, bundle_files: Files, pack: Pack) -> Files:
    decoder = (runtime / DECODER).read_text("utf-8")
    scripts = {
        name: _fill(f"{name}.js", {"decoder": decoder}).decode()
        for name in ("fetching", "xz", "python", "boot")
    }
    parts = {
        "loader.js": (runtime / "pyodide.mjs").read_bytes(),
        "python.js": (runtime / "pyodide.asm.js").read_bytes(),
        **bundle_files,
        "unpacker.js": _fill("unpacker.js", scripts),
        "snapshot.js": _fill("snapshot.js", scripts),
        **branding.icons(pack),
    }
    if not pack.live:
        parts[LIVE_LEVELS] = pack.to_json().encode()
    paths = {part: f"{HASHED_FOLDER}{digest(data)}-{part}" for part, data in parts.items()}
    page = branding.page_values(pack) | {"config": json.dumps(_config(runtime, parts, paths))}
    manifest = branding.manifest_values(pack)

    site = {paths[part]: data for part, data in parts.items()}
    site["manifest.webmanifest"] = _fill("manifest.webmanifest", paths | manifest)
    site["index.html"] = _fill("index.html", paths | scripts | page)
    precached = sorted(site.keys() - {paths[part] for part in LAZY})
    worker = {"files": json.dumps(precached), "release": digest(site["index.html"])}
    site["sw.js"] = _fill("sw.js", worker | scripts)
    return site | _notices()


def digest(data: bytes) -> str:
    """A short name for a file's content."""
    return sha256(data).hexdigest()[:HASH_DIGITS]


def _config(runtime: Path, parts: Files, paths: dict[str, str]) -> dict[str, object]:
    """What the page's scripts need to know of this release."""
    at_start = {part: path for part, path in paths.items() if part not in LAZY}
    program = [
        path for part, path in at_start.items() if part not in (LIVE_LEVELS, *branding.ICONS)
    ]
    lock = json.loads((runtime / "pyodide-lock.json").read_bytes())
    return {
        "files": {LIVE_LEVELS: LIVE_LEVELS} | at_start,  # live levels are under their plain name
        "lazy": {part: paths[part] for part in LAZY},
        "sizes": {part: len(data) for part, data in parts.items() if part.endswith(".xz")},
        "snapshot": digest(" ".join(program).encode()),  # a new pack needs no new snapshot
        "lock": {"info": lock["info"], "packages": {}},
    }


def _fill(template: str, values: dict[str, str]) -> bytes:
    """A file from page/, with each {{name}} replaced. The caller escapes the values. A
    {{name}} inside a value is left as it is."""
    text = (PAGE / template).read_text("utf-8")
    return re.sub(r"\{\{([\w.-]+)\}\}", lambda name: values[name[1]], text).encode()


def _notices() -> Files:
    return {
        "NOTICES.txt": (PAGE / "NOTICES.txt").read_bytes(),
        "licenses/LGPL-2.1.txt": _licence("pygame-ce", "LGPL.txt"),
        "licenses/openpyxl.txt": _licence("openpyxl", "LICENCE.rst"),
        "licenses/et_xmlfile.txt": _licence("et_xmlfile", "LICENCE.rst"),
        "licenses/et_xmlfile-python.txt": _licence("et_xmlfile", "LICENCE.python"),
        "licenses/OFL.txt": (bundled.folder("font_fredoka_one") / "files/OFL.txt").read_bytes(),
    }


def _licence(distribution: str, name: str) -> bytes:
    files = installed_files(distribution) or ()
    return next(file for file in files if file.name == name).read_binary()
