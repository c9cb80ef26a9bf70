"""Writing a site into a folder, without touching anything else that is there."""

import json
from os.path import realpath
from pathlib import Path

from game.maze import InputError
from game.maze.disk import SITE_RECEIPT, remove_leftovers, write_atomically
from game.web.packs.release import Files, digest

Receipt = dict[str, list[str]]  # each file that was written, with the digests that it may have

ENTRY_POINTS = ("index.html", "sw.js")  # written last, once all that they name is there


def publish(site: Files, folder: Path) -> None:
    """Puts a site in a folder, in place of any that this function put there before.

    A file that it did not write, or that has changed since, is never deleted; if one is in the
    way, nothing is written at all.
    """
    old = _read_receipt(folder)
    for name in site:
        path = folder / name
        taken = path.exists() or path.is_symlink()
        if taken and not _is_as_written(path, old.get(name, [])):
            raise InputError(f"{path} was not written by `site`, or has changed: move it away")

    # The receipt lists both releases first, so that a run that is cut short can be run again.
    new = {name: [digest(data)] for name, data in site.items()}
    both = {name: old.get(name, []) + new.get(name, []) for name in old | new}
    folder.mkdir(parents=True, exist_ok=True)
    for name in (*old, SITE_RECEIPT):
        remove_leftovers(folder / name)
    _write_receipt(folder, both)

    others = [name for name in site if name not in ENTRY_POINTS]
    for name in (*others, *ENTRY_POINTS):
        (folder / name).parent.mkdir(exist_ok=True)
        write_atomically(folder / name, site[name])
    for name, digests in old.items():
        if name not in site and _is_as_written(folder / name, digests):
            (folder / name).unlink()
    _write_receipt(folder, new)


def _is_as_written(path: Path, digests: list[str]) -> bool:
    return path.is_file() and not path.is_symlink() and digest(path.read_bytes()) in digests


def _read_receipt(folder: Path) -> Receipt:
    """The files that `publish` last wrote here, without any name that leads out of the folder."""
    try:
        listed = json.loads((folder / SITE_RECEIPT).read_bytes())
        return {
            name: list(listed[name])
            for name in listed
            if Path(realpath(folder / name)).is_relative_to(realpath(folder))
        }
    except FileNotFoundError:
        return {}
    except (ValueError, TypeError):
        raise InputError(f"{folder / SITE_RECEIPT} is damaged: use an empty folder") from None


def _write_receipt(folder: Path, receipt: Receipt) -> None:
    write_atomically(folder / SITE_RECEIPT, json.dumps(receipt).encode())
