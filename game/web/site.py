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
from game.maze import InputError
from game.maze.disk import write_atomically
from game.maze.packs import Pack
from game.ui import art
from game.ui.picture import picture, png, start_without_display
from game.ui.theme import Palette, palette_for
from game.web import bundles
from game.web.bundles import Files

PAGE = Path(__file__).with_name("page")
LIVE_LEVELS = "levels.json"
RECEIPT = ".treasure-maze.json"  # what `write` put in a folder, so that it touches nothing else


def build(runtime: Path, pack: Pack) -> Files:
    """The site's files. A live pack's levels are left out, for the server to answer afresh."""
    start_without_display()
    first = pack.entries[0]
    palette = palette_for(first.world)
    scripts = {name: (PAGE / f"{name}.js").read_text("utf-8") for name in ("python", "boot")}
    parts = {
        "loader.js": (runtime / "pyodide.mjs").read_bytes(),
        "python.js": (runtime / "pyodide.asm.js").read_bytes(),
        "python.wasm": (runtime / "pyodide.asm.wasm").read_bytes(),
        "stdlib.bin": bundles.stdlib(runtime),
        "pygame.bin": bundles.pygame(runtime),
        "game.bin": bundles.game(runtime),
        "snapshot.js": _fill("snapshot.js", scripts),
        "icon-192.png": _icon(192, palette),
        "icon-512.png": _icon(512, palette),
    }
    if not pack.live:
        parts[LIVE_LEVELS] = pack.to_json().encode()
    names = {part: f"files/{_hash(data)}-{part}" for part, data in parts.items()}
    site = {names[part]: data for part, data in parts.items()}
    site["manifest.webmanifest"] = _fill("manifest.webmanifest", names)
    config = {
        "files": {LIVE_LEVELS: LIVE_LEVELS} | names,
        "bytes": sum(len(data) for part, data in parts.items() if part.endswith((".wasm", ".bin"))),
        "snapshot": _hash(" ".join(names[p] for p in parts if p != LIVE_LEVELS).encode()),
        "lock": {
            "info": json.loads((runtime / "pyodide-lock.json").read_bytes())["info"],
            "packages": {},
        },
    }
    look = png(picture(first.level, palette, side=560))
    values = names | scripts | {"config": json.dumps(config)}
    values |= {"look": base64.b64encode(look).decode(), "void": palette.void}
    site["index.html"] = _fill("index.html", values)
    worker = {"files": json.dumps(sorted(site)), "release": _hash(site["index.html"])}
    return site | {"sw.js": _fill("sw.js", worker)} | _notices()


def write(site: Files, folder: Path) -> None:
    """Puts a site in a folder, in place of any that this function put there before.

    A file that it did not write, or that has changed since, is never deleted; if one is in the
    way, nothing is written at all.
    """
    ours = _receipt(folder)

    def untouched(name: str) -> bool:
        path = folder / name
        return (
            path.is_file()
            and not path.is_symlink()
            and _hash(path.read_bytes()) in ours.get(name, ())
        )

    for name in site:
        if ((folder / name).exists() or (folder / name).is_symlink()) and not untouched(name):
            raise InputError(
                f"{folder / name} was not written by `site`, or has changed: move it away"
            )
    # The receipt lists both releases first, so that a run that is cut short can be run again.
    hashes = {name: [_hash(data)] for name, data in site.items()}
    both = {name: [*ours.get(name, ()), *hashes.get(name, ())] for name in ours | hashes}
    folder.mkdir(parents=True, exist_ok=True)
    write_atomically(folder / RECEIPT, json.dumps(both).encode())
    for name in sorted(site, key=lambda name: name in ("index.html", "sw.js")):
        (folder / name).parent.mkdir(exist_ok=True)
        write_atomically(folder / name, site[name])
    for name in filter(untouched, ours.keys() - site.keys()):
        (folder / name).unlink()
    write_atomically(folder / RECEIPT, json.dumps(hashes).encode())


def _receipt(folder: Path) -> dict[str, list[str]]:
    try:
        listed = json.loads((folder / RECEIPT).read_bytes())
        paths = {name: (folder / name).resolve() for name in listed}
        return {
            name: list(listed[name])
            for name in listed
            if paths[name].is_relative_to(folder.resolve())
        }
    except FileNotFoundError:
        return {}
    except (ValueError, TypeError):
        raise InputError(f"{folder / RECEIPT} is damaged: use an empty folder") from None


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
    icon.blit(art.sprite("chest", size * 3 // 4), (size // 8, size // 8))
    return png(icon)


def _hash(data: bytes) -> str:
    return sha256(data).hexdigest()[:16]
