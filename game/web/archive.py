"""Writing a site's archive, without replacing any other file."""

from pathlib import Path

from game.maze import InputError
from game.maze.disk import check_writable, remove_leftovers, write_atomically
from game.web.packs.release import Files
from game.web.packs.zipping import is_as_zipped, zipped


def check_replaceable(path: Path) -> None:
    """Raises unless the path is free, or holds a site's archive just as it was made."""
    check_writable(path)
    if path.exists() and not is_as_zipped(path.read_bytes()):
        raise InputError(f"{path} was not written by `site`, or has changed: move it away")


def write_archive(site: Files, path: Path) -> None:
    data = zipped(site)
    check_replaceable(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    remove_leftovers(path)
    write_atomically(path, data)
