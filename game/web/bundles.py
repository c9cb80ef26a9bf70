"""The Python that the page runs, compiled ahead of time and packed into three gzipped files.

Compiling the standard library is most of what makes Python slow to start in a browser. Bytecode is
particular to a Python version, so Pyodide itself compiles it, under Deno. Results are cached.
"""

import gzip
import io
import json
import os
import subprocess
import tempfile
import zipfile
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path

from game import bundled
from game.maze.disk import write_atomically
from game.ui.art import FONT
from game.web.runtime import WHEEL, RuntimeUnavailable, cache_folder

Files = dict[str, bytes]

HERE = Path(__file__).parent
NOT_FOR_THE_BROWSER = "game/cli/", "game/web/", "game/hosts/desktop.py", "game/__main__.py"
PYGAME_UNUSED = (
    "pygame/docs/",
    "pygame/examples/",
    "pygame/tests/",
    "pygame/__pyinstaller/",
    "pygame/__briefcase/",
)


def stdlib(runtime: Path) -> bytes:
    """The part of the standard library in use, as the zip that Pyodide imports from."""
    lines = (HERE / "stdlib.txt").read_text("utf-8").splitlines()
    names = [name for line in lines if not line.startswith("#") for name in line.split()]
    wanted, unwanted = (
        tuple(
            name.removeprefix("-") + ending
            for name in names
            if name.startswith("-") == cut
            for ending in (".py", "/")
        )
        for cut in (False, True)
    )
    files = _unzip((runtime / "python_stdlib.zip").read_bytes())
    kept = {
        n: data for n, data in files.items() if n.startswith(wanted) and not n.startswith(unwanted)
    }
    return _bundle(runtime, kept, _zip)


def pygame(runtime: Path) -> bytes:
    """pygame-ce's modules and its WebAssembly library, without its icons, font and examples."""
    files = _unzip((runtime / WHEEL).read_bytes())
    wanted = [
        n
        for n in files
        if n.endswith((".py", ".so", "/pygame_icon.bmp")) and not n.startswith(PYGAME_UNUSED)
    ]
    return _bundle(runtime, {name: files[name] for name in wanted}, _pack)


def game(runtime: Path) -> bytes:
    """The game, its art and sounds, and its font, laid out as they are when installed."""
    files = {}
    for package, patterns in {
        "game": ["**/*.py"],
        "game.assets": ["__init__.py", "**/*.svg", "**/*.wav"],
        "font_fredoka_one": ["__init__.py", FONT],
    }.items():
        folder = bundled.folder(package)
        for file in sorted(file for pattern in patterns for file in folder.glob(pattern)):
            name = f"{package.replace('.', '/')}/{file.relative_to(folder).as_posix()}"
            if not name.startswith(NOT_FOR_THE_BROWSER):
                files[name] = file.read_bytes()
    return _bundle(runtime, files, _pack)


def _bundle(runtime: Path, files: Files, archive: Callable[[Files], bytes]) -> bytes:
    recipe = (
        Path(__file__).read_bytes() + (HERE / "compile.js").read_bytes() + runtime.name.encode()
    )
    cached = cache_folder() / "bundles" / sha256(recipe + _pack(files)).hexdigest()[:32]
    if not cached.exists():
        sources = {name: data for name, data in files.items() if name.endswith(".py")}
        others = {name: data for name, data in files.items() if name not in sources}
        cached.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(
            cached, gzip.compress(archive(_compile(runtime, sources) | others), mtime=0)
        )
    return cached.read_bytes()


def _compile(runtime: Path, sources: Files) -> Files:
    from deno import find_deno_bin

    with tempfile.TemporaryDirectory() as scratch:
        given, made = Path(scratch, "sources.zip"), Path(scratch, "out.zip")
        given.write_bytes(_zip(sources))
        allowed = (
            "--no-config",
            "--no-remote",
            "--no-npm",
            "--allow-read",
            f"--allow-write={scratch}",
        )
        done = subprocess.run(
            [find_deno_bin(), "run", *allowed, HERE / "compile.js", runtime, given, made],
            env=os.environ | {"DENO_NO_UPDATE_CHECK": "1", "DENO_DIR": scratch, "NO_COLOR": "1"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
        )
        if done.returncode:
            raise RuntimeUnavailable(f"the one in {runtime} does not run:\n{done.stderr[-1000:]}")
        return _unzip(made.read_bytes())


def _pack(files: Files) -> bytes:
    """A line of JSON with each file's name and size, then the files. The page unpacks this in a
    few lines, where a zip would cost it the import of Python's zipfile."""
    index = json.dumps([(name, len(data)) for name, data in files.items()])
    return b"".join([index.encode(), b"\n", *files.values()])


def _zip(files: Files) -> bytes:
    """Uncompressed: the browser gunzips the whole faster than Python inflates the parts."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name), data)
    return buffer.getvalue()


def _unzip(data: bytes) -> Files:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}
