"""The site: every file that the game needs in a browser, for the local server or a static host."""

import json
from collections.abc import Callable
from functools import partial
from importlib.metadata import files as installed_files
from pathlib import Path

from game import bundled
from game.maze.packs import Pack
from game.ui.drawing.board.picture import start_without_display
from game.web import bundles
from game.web.packs.assembling import TEMPLATES, assemble, fill
from game.web.packs.release import KIT, Files, Kit, paths_of
from game.web.runtime import DECODER

PAGE = Path(__file__).with_name("page")


def build(runtime: Path, pack: Pack) -> Files:
    """The site's files. A live pack's levels are left out, for the server to answer afresh."""
    return builder(runtime)(pack)


def builder(runtime: Path) -> Callable[[Pack], Files]:
    """A function that quickly builds the site for any pack, for a program that has no window.
    The bundles are made now, once."""
    start_without_display()
    return partial(assemble, build_release(runtime))


def build_release(runtime: Path) -> Files:
    """The parts that are the same for every pack. This draws nothing, so a thread may run it."""
    decoder = (runtime / DECODER).read_text("utf-8")
    scripts = {
        name: fill(_template(f"{name}.js"), {"decoder": decoder}).decode()
        for name in ("fetching", "xz", "python", "boot")
    }
    parts = {
        "loader.js": (runtime / "pyodide.mjs").read_bytes(),
        "python.js": (runtime / "pyodide.asm.js").read_bytes(),
        **bundles.build(runtime),
        "unpacker.js": fill(_template("unpacker.js"), scripts),
        "snapshot.js": fill(_template("snapshot.js"), scripts),
    }
    kit = Kit(
        paths=paths_of(parts),
        templates={name: _template(name) for name in TEMPLATES},
        scripts=scripts,
        notices={name: data.decode() for name, data in _notices().items()},
        lock={
            "info": json.loads((runtime / "pyodide-lock.json").read_bytes())["info"],
            "packages": {},
        },
    )
    return parts | {KIT: kit.encode()}


def _template(name: str) -> str:
    return (PAGE / name).read_text("utf-8")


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
