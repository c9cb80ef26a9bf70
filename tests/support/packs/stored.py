"""Stored packs, and zips to open."""

import io
from zipfile import ZipFile

from game.maze import Level
from game.maze.formats.judge import write_judge
from game.maze.pack_file.archive import read_zip, write_zip
from game.session.packs.pack_drafts import PackDrafts

FILES = {
    "pack.toml": b'# Mine\ntitle = "Caves"\n\n[[world]]\nfolder = "b"  # first\nlook = "mine"\n',
    "README.md": b"Read me.\r\n",
    "art/cover.png": bytes(range(256)),
    "b/1.maze": b"title: One\n\n@ . $\n",
    "b/2.maze": b"title: Two\nauthor: Ann\n@.?$\n..\n.@..\n",
    "b/3.csv": b"2,0,0,0,1\r\n0,0,0,0,0\r\n",
    "a/judge.txt": write_judge([Level(("@$",)), Level(("@.$",))]).encode(),
    "a/keyless.maze": b"@A$\n",
}


def packs_in(storage):
    """The packs, as a newly opened tab has them."""
    session = storage.tab()
    return PackDrafts(session.records, session.drafts)


def hall(length, title=None):
    return Level(("@" + "." * length + "$",), title=title or f"Hall {length}")


def three_halls(storage):
    """A pack with two levels in its first world, and one in its second."""
    pack = packs_in(storage).new()
    first, second = pack.worlds[0].key, pack.add_world("Deep")
    for length, world in enumerate([first, first, second], 1):
        pack.new_level(world, hall(length))
    return pack


def titles(pack):
    return [[pack.level(name).title for name in world.levels] for world in pack.worlds]


def contents_of(files):
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return read_zip(buffer.getvalue(), "caves.zip")


def saved_files(pack):
    with ZipFile(io.BytesIO(write_zip(pack.contents()))) as archive:
        return {name: archive.read(name) for name in archive.namelist()}
