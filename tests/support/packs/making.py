"""A small pack that is being made."""

from game.maze import Level
from game.ui.host import Fetch, Part
from game.ui.scenes.packs.pack_list import pack_drafts

GRIDS = {"A": "@$", "B": "@.$", "C": "@..$", "D": "$.@.$"}  # the last has a tie


def making_a_pack(desk):
    """Opens Moon Base, which has A, B and C in Dock, and D in Crater, and returns it."""
    pack = pack_drafts(desk.app.context).new("Moon Base")
    dock, crater = pack.worlds[0].key, pack.add_world("Crater", look="mine")
    pack.set_world_text(dock, "title", "Dock")
    for title, row in GRIDS.items():
        pack.new_level(crater if title == "D" else dock, Level((row,), title=title))
    desk.host.parts = desk.host.parts | {Part.PACKS: Fetch.DONE}
    desk.app.router.edit_pack(pack.name)
    desk.wait()
    return desk.scene.pack
