"""The browser runtime, Pyodide, its pygame-ce and an xz decoder: fetched or built, and cached."""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import platformdirs
from filelock import FileLock

from game.maze import InputError

PYODIDE = "0.29.5"
WHEEL = "pygame_ce-2.5.6.dev2-cp313-cp313-pyemscripten_2025_0_wasm32.whl"
XZ_DECOMPRESS = "0.2.3"
DECODER = "xz-decompress.min.js"
CDN = "https://cdn.jsdelivr.net"
SHA256 = {
    "pyodide.mjs": "510ca14305230018f50c40fb81be673afd68080e70ce7733fcce6600dd6a1714",
    "pyodide.asm.js": "356c42f69e1695397e9d8670bd3c2e678248cde76e18bdae1731e848537b47d7",
    "pyodide.asm.wasm": "54309a5a2cfd757b1f0fdbc9093c92503f7b341500110329d932487183912718",
    "python_stdlib.zip": "831fd1e535084b972f87c6a35275de3d236efd5166f5e77ce89497710635e73c",
    "pyodide-lock.json": "14d2c2dba101277999e17135e653d8f15389ad1437f53eae213bf0c3cdff723d",
    WHEEL: "1348d8ae83ccedf47836dff3a96666262f8679df81d5d3383f353f2b6d0b172c",
    DECODER: "d83649874b6198df07340a88377613ccd2267aebb9f18b3be26c6904a81bac52",
}
DOWNLOAD_TIMEOUT = 20  # seconds of silence
BUILD_TOOLS = "bash", "apt-get", "npm", "micromamba"
WAYS_FORWARD = """Ways forward:
  - play in a window, which needs no runtime: treasure-maze desktop
  - connect to the internet, or set TREASURE_MAZE_MIRROR to a folder's address, and try again
  - on Debian, install npm and micromamba, and run: treasure-maze runtime --build"""


class RuntimeUnavailable(InputError):
    """The runtime could be neither downloaded nor built."""

    def __init__(self, cause: str) -> None:
        super().__init__(f"no browser runtime: {cause}\n{WAYS_FORWARD}")
        self.cause = cause


class _Unreachable(Exception):
    """A file could not be downloaded, so the runtime may be built instead."""


def cache_folder() -> Path:
    if chosen := os.environ.get("TREASURE_MAZE_CACHE"):
        return Path(chosen).absolute()
    return platformdirs.user_cache_path("treasure-maze", appauthor=False)


def ensure(build: bool = False) -> Path:
    """The runtime's folder, downloaded or built if it is missing. It appears atomically."""
    folder = _folder()
    if _is_complete(folder):
        return folder
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{folder}.lock"):
        if _is_complete(folder):  # another process filled it while this one waited
            return folder
        try:
            _fill(folder, _build if build else _download)
        except _Unreachable as cause:
            if missing := _missing_tools():
                raise RuntimeUnavailable(f"{cause}, and building it needs {missing}") from None
            print(f"treasure-maze: {cause}", file=sys.stderr)
            _fill(folder, _build)
    return folder


def is_cached() -> bool:
    return _is_complete(_folder())


def _folder() -> Path:
    return cache_folder() / f"pyodide-{PYODIDE}"


def _is_complete(folder: Path) -> bool:
    return all((folder / name).is_file() for name in SHA256)


def _fill(folder: Path, make: Callable[[Path], None]) -> None:
    with tempfile.TemporaryDirectory(prefix="partial-", dir=folder.parent) as scratch:
        made = Path(scratch, "runtime")
        make(made)
        shutil.rmtree(folder, ignore_errors=True)
        made.rename(folder)


def _download(folder: Path) -> None:
    import pooch

    pooch.get_logger().setLevel("WARNING")
    print("Getting the browser runtime, once.", file=sys.stderr)
    for name, sha256 in SHA256.items():
        url = _address(name)
        downloader = pooch.HTTPDownloader(progressbar=True, timeout=DOWNLOAD_TIMEOUT)
        try:
            pooch.retrieve(url, f"sha256:{sha256}", name, folder, downloader=downloader)
        except OSError as error:  # which includes all of the `requests` library's
            raise _Unreachable(f"{url} cannot be downloaded ({_reason(error)})") from None
        except ValueError:
            raise RuntimeUnavailable(f"{url} does not have its pinned SHA-256 hash") from None


def _address(name: str) -> str:
    """Where one of the runtime's files is downloaded from."""
    if mirror := os.environ.get("TREASURE_MAZE_MIRROR", "").rstrip("/"):
        return f"{mirror}/{name}"
    if name == WHEEL:
        return f"{CDN}/pyodide/v{PYODIDE}/full/{name}"
    if name == DECODER:
        return f"{CDN}/npm/xz-decompress@{XZ_DECOMPRESS}/dist/package/{name}"
    return f"{CDN}/npm/pyodide@{PYODIDE}/{name}"


def _reason(error: OSError) -> str:
    """Why a download failed, in a few words."""
    response = getattr(error, "response", None)
    if response is not None:
        return f"HTTP {response.status_code}"
    return error.strerror or type(error).__name__


def _build(folder: Path) -> None:
    if missing := _missing_tools():
        raise RuntimeUnavailable(f"building it needs {missing}")
    print("Building the browser runtime from source, once. It takes a minute.", file=sys.stderr)
    script = Path(__file__).with_name("build-runtime.sh")
    done = subprocess.run(["bash", script, folder], stdout=subprocess.DEVNULL)
    if done.returncode or not _is_complete(folder):
        raise RuntimeUnavailable("the build failed, as shown above")


def _missing_tools() -> str:
    return ", ".join(tool for tool in BUILD_TOOLS if not shutil.which(tool))
