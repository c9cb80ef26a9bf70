"""A site as one ZIP file, as itch.io takes it: with index.html at its root."""

import io
import zipfile
from pathlib import Path

from game.maze import InputError
from game.maze.disk import check_writable, remove_leftovers, write_atomically
from game.web.bundles import Files
from game.web.site import digest

# Of itch.io's limits, only this one can be exceeded: a pack adds one file, of a fixed name.
LARGEST_FILE = 200_000_000  # bytes
UNIX, READABLE_FILE = 3, 0o100644 << 16  # as a ZIP entry states them
COMMENT_LENGTH_BYTES = 2  # the field that ends an archive with no comment


def is_archive_path(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and not path.is_dir()


def check_replaceable(path: Path) -> None:
    """Raises unless the path is free, or holds an archive just as `write_archive` left it."""
    check_writable(path)
    if path.exists():
        held = path.read_bytes()
        if held != _with_digest(held[: -len(_with_digest(b""))]):
            raise InputError(f"{path} was not written by `site`, or has changed: move it away")


def write_archive(site: Files, path: Path) -> None:
    """Writes the site as a ZIP file. The same site always gives the same bytes."""
    for name, data in site.items():
        if len(data) > LARGEST_FILE:
            raise InputError(f"{name} is over itch.io's limit of {LARGEST_FILE:,} bytes a file")
    check_replaceable(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    remove_leftovers(path)
    write_atomically(path, _with_digest(_zipped(site)[:-COMMENT_LENGTH_BYTES]))


def _zipped(site: Files) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in sorted(site):
            entry = zipfile.ZipInfo(name)  # which is dated 1980
            entry.create_system, entry.external_attr = UNIX, READABLE_FILE
            archive.writestr(entry, site[name], zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def _with_digest(body: bytes) -> bytes:
    """The archive `body`, which lacks its comment, completed by a comment with its digest."""
    comment = f"treasure-maze site {digest(body)}".encode()
    return body + len(comment).to_bytes(COMMENT_LENGTH_BYTES, "little") + comment
