"""The site: every file that the game needs in a browser, for the local server or a static host.

All files but the page and the service worker have their content's hash in their name. The page
names exactly one release's files, so a browser can never run a mix of two.
"""

import base64
import json
import re
from hashlib import sha256
from importlib.metadata import files as installed_files
from pathlib import Path

import pygame

from game import bundled
from game.maze.packs import Pack
from game.ui.drawing import art
from game.ui.drawing.picture import picture, png, start_without_display
from game.ui.drawing.theme import Palette, palette_for
from game.web import bundles
from game.web.bundles import Files
from game.web.runtime import DECODER

PAGE = Path(__file__).with_name("page")
LIVE_LEVELS = "levels.json"
HASHED_FOLDER = "files/"
HASH_DIGITS = 16
LOADING_PICTURE_SIDE = 560  # pixels


def build(runtime: Path, pack: Pack) -> Files:
    """The site's files. A live pack's levels are left out, for the server to answer afresh."""
    start_without_display()
    first = pack.entries[0]
    palette = palette_for(first.world)
    decoder = (runtime / DECODER).read_text("utf-8")
    scripts = {
        name: _fill(f"{name}.js", {"decoder": decoder}).decode()
        for name in ("fetching", "xz", "python", "boot")
    }
    parts = {
        "loader.js": (runtime / "pyodide.mjs").read_bytes(),
        "python.js": (runtime / "pyodide.asm.js").read_bytes(),
        **bundles.build(runtime),
        "unpacker.js": _fill("unpacker.js", scripts),
        "snapshot.js": _fill("snapshot.js", scripts),
        "icon-192.png": _icon(192, palette),
        "icon-512.png": _icon(512, palette),
    }
    if not pack.live:
        parts[LIVE_LEVELS] = pack.to_json().encode()
    paths = {part: f"{HASHED_FOLDER}{digest(data)}-{part}" for part, data in parts.items()}
    loading_picture = png(picture(first.level, palette, side=LOADING_PICTURE_SIDE))
    page = {
        "config": json.dumps(_config(runtime, parts, paths)),
        "look": base64.b64encode(loading_picture).decode(),
        "void": palette.void,
    }

    site = {paths[part]: data for part, data in parts.items()}
    site["manifest.webmanifest"] = _fill("manifest.webmanifest", paths)
    site["index.html"] = _fill("index.html", paths | scripts | page)
    worker = {"files": json.dumps(sorted(site)), "release": digest(site["index.html"])}
    site["sw.js"] = _fill("sw.js", worker | scripts)
    return site | _notices()


def digest(data: bytes) -> str:
    """A short name for a file's content."""
    return sha256(data).hexdigest()[:HASH_DIGITS]


def _config(runtime: Path, parts: Files, paths: dict[str, str]) -> dict[str, object]:
    """What the page's scripts need to know of this release."""
    program = [path for part, path in paths.items() if part != LIVE_LEVELS]
    lock = json.loads((runtime / "pyodide-lock.json").read_bytes())
    return {
        "files": {LIVE_LEVELS: LIVE_LEVELS} | paths,  # live levels are under their plain name
        "sizes": {part: len(data) for part, data in parts.items() if part.endswith(".xz")},
        "snapshot": digest(" ".join(program).encode()),  # new levels need no new snapshot
        "lock": {"info": lock["info"], "packages": {}},
    }


def _fill(template: str, values: dict[str, str]) -> bytes:
    """A file from page/, with each {{name}} replaced. No text of a user's is ever a value."""
    text = (PAGE / template).read_text("utf-8")
    return re.sub(r"\{\{([\w.-]+)\}\}", lambda name: values[name[1]], text).encode()


def _notices() -> Files:
    lgpl = next(file for file in installed_files("pygame-ce") or () if file.name == "LGPL.txt")
    return {
        "NOTICES.txt": (PAGE / "NOTICES.txt").read_bytes(),
        "licenses/LGPL-2.1.txt": lgpl.read_binary(),
        "licenses/OFL.txt": (bundled.folder("font_fredoka_one") / "files/OFL.txt").read_bytes(),
    }


def _icon(size: int, palette: Palette) -> bytes:
    icon = pygame.Surface((size, size))
    icon.fill(palette.void)
    margin = size // 8
    icon.blit(art.sprite("chest", size - 2 * margin), (margin, margin))
    return png(icon)
