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
from game.ui.drawing.text import FONT
from game.web.runtime import WHEEL, RuntimeUnavailable, cache_folder

Files = dict[str, bytes]

HERE = Path(__file__).parent
COMPILER = HERE / "compile.js"
CACHE_KEY_DIGITS = 32
ERROR_TAIL = 1000  # how many of the last characters of Deno's errors are shown

GAME_FILES = {
    "game": ["**/*.py"],
    "game.assets": ["__init__.py", "**/*.svg", "**/*.wav"],
    "font_fredoka_one": ["__init__.py", FONT],
}
NOT_FOR_THE_BROWSER = "game/cli/", "game/web/", "game/hosts/desktop", "game/__main__.py"
PYGAME_USED = ".py", ".so", "/pygame_icon.bmp"
PYGAME_UNUSED = (
    "pygame/docs/",
    "pygame/examples/",
    "pygame/tests/",
    "pygame/__pyinstaller/",
    "pygame/__briefcase/",
)


def stdlib(runtime: Path) -> bytes:
    """The part of the standard library in use, as the zip that Pyodide imports from."""
    wanted, unwanted = _listed_modules()
    files = {
        path: data
        for path, data in _unzip((runtime / "python_stdlib.zip").read_bytes()).items()
        if _is_in_any(path, wanted) and not _is_in_any(path, unwanted)
    }
    return _bundle(runtime, files, _zip)


def pygame(runtime: Path) -> bytes:
    """pygame-ce's modules and its WebAssembly library, without its icons, font and examples."""
    files = {
        path: data
        for path, data in _unzip((runtime / WHEEL).read_bytes()).items()
        if path.endswith(PYGAME_USED) and not path.startswith(PYGAME_UNUSED)
    }
    return _bundle(runtime, files, _pack)


def game(runtime: Path) -> bytes:
    """The game, its art and sounds, and its font, laid out as they are when installed."""
    files = {}
    for package, patterns in GAME_FILES.items():
        folder = bundled.folder(package)
        matches = [file for pattern in patterns for file in folder.glob(pattern)]
        for file in sorted(matches):
            name = f"{package.replace('.', '/')}/{file.relative_to(folder).as_posix()}"
            if not name.startswith(NOT_FOR_THE_BROWSER):
                files[name] = file.read_bytes()
    return _bundle(runtime, files, _pack)


def _listed_modules() -> tuple[list[str], list[str]]:
    """The modules that stdlib.txt asks for, and those that it leaves out."""
    wanted, unwanted = [], []
    for line in (HERE / "stdlib.txt").read_text("utf-8").splitlines():
        if line.startswith("#"):
            continue
        for name in line.split():
            if name.startswith("-"):
                unwanted.append(name.removeprefix("-"))
            else:
                wanted.append(name)
    return wanted, unwanted


def _is_in_any(path: str, modules: list[str]) -> bool:
    return any(path == f"{module}.py" or path.startswith(f"{module}/") for module in modules)


def _bundle(runtime: Path, files: Files, archive: Callable[[Files], bytes]) -> bytes:
    """The files compiled, archived and gzipped; from the cache, if they have been before."""
    cached = cache_folder() / "bundles" / _cache_key(runtime, files)
    if not cached.exists():
        sources = {name: data for name, data in files.items() if name.endswith(".py")}
        others = {name: data for name, data in files.items() if name not in sources}
        archived = archive(_compile(runtime, sources) | others)
        cached.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(cached, gzip.compress(archived, mtime=0))
    return cached.read_bytes()


def _cache_key(runtime: Path, files: Files) -> str:
    """A digest of all that a bundle depends on: the code that makes it, the runtime, the files."""
    makers = Path(__file__).read_bytes() + COMPILER.read_bytes()
    return sha256(makers + runtime.name.encode() + _pack(files)).hexdigest()[:CACHE_KEY_DIGITS]


def _compile(runtime: Path, sources: Files) -> Files:
    from deno import find_deno_bin

    with tempfile.TemporaryDirectory() as scratch:
        source_zip = Path(scratch, "sources.zip")
        bytecode_zip = Path(scratch, "out.zip")
        source_zip.write_bytes(_zip(sources))
        flags = (
            "--no-config",
            "--no-remote",
            "--no-npm",
            "--allow-read",
            f"--allow-write={scratch}",
        )
        done = subprocess.run(
            [find_deno_bin(), "run", *flags, COMPILER, runtime, source_zip, bytecode_zip],
            env=os.environ | {"DENO_NO_UPDATE_CHECK": "1", "DENO_DIR": scratch, "NO_COLOR": "1"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
        )
        if done.returncode:
            errors = done.stderr[-ERROR_TAIL:]
            raise RuntimeUnavailable(f"the one in {runtime} does not run:\n{errors}")
        return _unzip(bytecode_zip.read_bytes())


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
