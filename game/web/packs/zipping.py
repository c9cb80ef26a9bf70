"""A site as one ZIP file, as itch.io takes it: with index.html at its root."""

from zipfile import ZIP_DEFLATED, ZIP_STORED

from game.maze import InputError
from game.maze.pack_file.archive import zip_files
from game.maze.packs import Pack
from game.ui.host import Publishing
from game.web.packs.assembling import assemble
from game.web.packs.release import Files, digest

# Of itch.io's limits, only this one can be exceeded: a pack adds one file, of a fixed name.
LARGEST_FILE = 200_000_000  # bytes
COMMENT_LENGTH_BYTES = 2  # the field that ends an archive with no comment
COMPRESSED = ".xz", ".png"  # deflating these would take time and save nothing
MAKING = "Making the archive."


def make_archive(release: Files, pack: Pack) -> Publishing:
    """The archive of a pack's site, in steps."""
    yield MAKING, 0
    site = assemble(release, pack)
    yield MAKING, 1 / 2
    return zipped(site)


def zipped(site: Files) -> bytes:
    """The site as a ZIP file. The same site always gives the same bytes. Raises InputError."""
    for name, data in site.items():
        if len(data) > LARGEST_FILE:
            raise InputError(f"{name} is over itch.io's limit of {LARGEST_FILE:,} bytes a file")
    archive = zip_files(
        site, lambda name: ZIP_STORED if name.endswith(COMPRESSED) else ZIP_DEFLATED
    )
    return _with_digest(archive[:-COMMENT_LENGTH_BYTES])


def is_as_zipped(data: bytes) -> bool:
    """Whether a file is just as `zipped` made it."""
    return data == _with_digest(data[: -len(_with_digest(b""))])


def _with_digest(body: bytes) -> bytes:
    """The archive `body`, which lacks its comment, completed by a comment with its digest."""
    comment = f"treasure-maze site {digest(body)}".encode()
    return body + len(comment).to_bytes(COMMENT_LENGTH_BYTES, "little") + comment
