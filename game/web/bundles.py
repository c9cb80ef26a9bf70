"""The Python that the page runs, compiled ahead of time and packed into bundles of xz.

Compiling the standard library is most of what makes Python slow to start in a browser. Bytecode is
particular to a Python version, so Pyodide itself compiles it, under Deno. Where there is no Deno,
the source is packed instead. Results are cached.
"""

import io
import json
import lzma
import os
import subprocess
import tempfile
import zipfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256
from pathlib import Path

from game import bundled
from game.maze.disk import write_atomically
from game.ui.drawing.text import FONT
from game.ui.host import Part
from game.web.packs.release import Files
from game.web.runtime import WHEEL, RuntimeUnavailable, cache_folder

HERE = Path(__file__).parent
COMPILER = HERE / "compile.js"
CACHE_KEY_DIGITS = 32
ERROR_TAIL = 1000  # how many of the last characters of Deno's errors are shown
# The page's decoder holds a whole dictionary in memory; the largest file is about this size.
XZ_FILTERS = [{"id": lzma.FILTER_LZMA2, "preset": 9, "dict_size": 8 << 20, "pb": 0}]

GAME = "game.xz"
IMPORTERS, PACKS = f"{Part.IMPORTERS}.xz", f"{Part.PACKS}.xz"

GAME_FILES = {
    "game": ["**/*.py"],
    "game.assets": ["__init__.py", "**/*.svg", "**/*.wav"],
    "font_fredoka_one": ["__init__.py", FONT],
}
NOT_FOR_THE_BROWSER = (
    "game/cli/",
    "game/web/",  # but for what is only for packs
    "game/hosts/desktop/",
    "game/__main__.py",
)
ONLY_FOR_IMPORTING = (
    "game/importing/",
    "game/design/legend.py",
    "game/design/scattering.py",
    "game/maze/formats/safe_xml.py",
    "game/maze/formats/workbook/",
    "game/session/editor/import_",
    "game/ui/drawing/board/sketch",
    "game/ui/widgets/token_chip.py",
    "game/ui/scenes/files/import_",
)
ONLY_FOR_PACKS = (
    "game/hosts/browser/publishing.py",
    "game/maze/pack_file/",
    "game/ui/drawing/board/picture.py",
    "game/web/__init__.py",
)
PACKS_FOLDER = "packs"  # a folder of this name, in any package, is also only for packs
IMPORTERS_LIBRARIES = "openpyxl", "et_xmlfile"
PYGAME_USED = ".py", ".so", "/pygame_icon.bmp"
PYGAME_UNUSED = (
    "pygame/docs/",
    "pygame/examples/",
    "pygame/tests/",
    "pygame/__pyinstaller/",
    "pygame/__briefcase/",
)


def build(runtime: Path) -> Files:
    """Every bundle, by name. They are made side by side, as each can take seconds."""
    deno = _deno()  # before the threads: finding it reads sysconfig, which is not thread-safe
    with ThreadPoolExecutor() as pool:
        futures = {"python.wasm.xz": pool.submit(_interpreter, runtime)} | {
            name: pool.submit(_bundle, deno, runtime, files)
            for name, files in _contents(runtime).items()
        }
    return {name: future.result() for name, future in futures.items()}


def _contents(runtime: Path) -> dict[str, Files]:
    """The files of each bundle of Python, by the bundle's name."""
    contents = {
        IMPORTERS: _importers(runtime),
        "stdlib.xz": _stdlib(runtime),
        GAME: {},
        "pygame.xz": _pygame(runtime),
        PACKS: _stdlib(runtime, "stdlib-packs.txt"),
    }
    for name, data in _game().items():
        contents[_bundle_of(name)][name] = data
    return contents


def _bundle_of(name: str) -> str:
    """The bundle that one of the game's files goes in."""
    if name.startswith(ONLY_FOR_IMPORTING):
        return IMPORTERS
    if name.startswith(ONLY_FOR_PACKS) or PACKS_FOLDER in name.split("/"):
        return PACKS
    return GAME


def _interpreter(runtime: Path) -> bytes:
    """Python's WebAssembly."""
    code = (runtime / "pyodide.asm.wasm").read_bytes()
    return _compressed(code, lambda: code)


def _stdlib(runtime: Path, listing: str = "stdlib.txt") -> Files:
    """The part of the standard library that a listing, such as stdlib.txt, names."""
    wanted, unwanted = _listed_modules(listing)
    return {
        path: data
        for path, data in _unzip((runtime / "python_stdlib.zip").read_bytes()).items()
        if _is_in_any(path, wanted) and not _is_in_any(path, unwanted)
    }


def _pygame(runtime: Path) -> Files:
    """pygame-ce's modules and its WebAssembly library, without its icons, font and examples."""
    return {
        path: data
        for path, data in _unzip((runtime / WHEEL).read_bytes()).items()
        if path.endswith(PYGAME_USED) and not path.startswith(PYGAME_UNUSED)
    }


def _game() -> Files:
    """The game, its art and sounds, and its font."""
    files = _installed(GAME_FILES)
    return {
        name: data
        for name, data in files.items()
        if _bundle_of(name) == PACKS or not name.startswith(NOT_FOR_THE_BROWSER)
    }


def _importers(runtime: Path) -> Files:
    """The libraries and the standard modules that only importing needs."""
    libraries = _installed({library: ["**/*.py"] for library in IMPORTERS_LIBRARIES})
    return libraries | _stdlib(runtime, "stdlib-importers.txt")


def _installed(packages: dict[str, list[str]]) -> Files:
    """Each package's files that match its patterns, laid out as they are when installed."""
    files = {}
    for package, patterns in packages.items():
        folder = bundled.folder(package)
        matches = [file for pattern in patterns for file in folder.glob(pattern)]
        for file in sorted(matches):
            name = f"{package.replace('.', '/')}/{file.relative_to(folder).as_posix()}"
            files[name] = file.read_bytes()
    return files


def _listed_modules(listing: str) -> tuple[list[str], list[str]]:
    """The modules that a listing asks for, and those that it leaves out with a minus."""
    wanted, unwanted = [], []
    for line in (HERE / listing).read_text("utf-8").splitlines():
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


def _bundle(deno: str | None, runtime: Path, files: Files) -> bytes:
    """The files compiled, if there is a Deno, then archived and compressed."""
    if deno is None:
        archived = _archive(files)
        return _compressed(archived, lambda: archived)

    def compiled() -> bytes:
        sources = {name: data for name, data in files.items() if name.endswith(".py")}
        others = {name: data for name, data in files.items() if name not in sources}
        return _archive(_compile(deno, runtime, sources) | others)

    return _compressed(COMPILER.read_bytes() + runtime.name.encode() + _archive(files), compiled)


def _compressed(inputs: bytes, make: Callable[[], bytes]) -> bytes:
    """The result of `make`, compressed. It is cached under `inputs`, which must determine it."""
    key = sha256(Path(__file__).read_bytes() + inputs).hexdigest()[:CACHE_KEY_DIGITS]
    cached = cache_folder() / "bundles" / key
    if not cached.exists():
        packed = lzma.compress(make(), check=lzma.CHECK_CRC32, filters=XZ_FILTERS)
        cached.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(cached, packed)
    return cached.read_bytes()


def _deno() -> str | None:
    """Deno's program; None if it is not installed, or was built for another system."""
    try:
        from deno import find_deno_bin

        program: str = find_deno_bin()
        subprocess.run([program, "--version"], capture_output=True, check=True)
    except (ImportError, OSError, subprocess.CalledProcessError):
        return None
    return program


def _compile(deno: str, runtime: Path, sources: Files) -> Files:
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
            [deno, "run", *flags, COMPILER, runtime, source_zip, bytecode_zip],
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


def _archive(files: Files) -> bytes:
    """A line of JSON with each file's name and size, then the files. The page reads this in a
    few lines of JavaScript, before Python has started."""
    index = json.dumps([(name, len(data)) for name, data in files.items()])
    return b"".join([index.encode(), b"\n", *files.values()])


def _zip(files: Files) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name), data)
    return buffer.getvalue()


def _unzip(data: bytes) -> Files:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}
