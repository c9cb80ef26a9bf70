"""Putting a pack's levels and worlds in order, by dragging and by keys."""

from typing import NamedTuple

from pygame import FRect

from game.maze import MOVES, Move
from game.session.packs.pack_draft import PackDraft
from game.ui.drawing.canvas import Point
from game.ui.widgets.packs.layout import Layout


class Item(NamedTuple):
    """A world, by its key; or with a draft's name too, one of its levels."""

    world: str
    level: str | None = None

    @property
    def id(self) -> str:
        """The id of its button, which a move leaves as it is."""
        return f"level {self.level}" if self.level else f"world {self.world}"


def landing_line(item: Item, layout: Layout, at: Point) -> FRect:
    """The line that shows where something would go if it were dropped at a point."""
    return layout.gap_for_level(at)[1] if item.level else layout.gap_for_world(at)[1]


def drop(pack: PackDraft, item: Item, layout: Layout, at: Point) -> None:
    """Moves something to the gap that is nearest a point."""
    worlds = pack.outline.worlds
    if item.level:
        slot, _ = layout.gap_for_level(at)
        target = worlds[slot.world]
        index = slot.level - (item.level in target.levels[: slot.level])
        pack.move_level(item.level, target.key, index)
    else:
        gap, _ = layout.gap_for_world(at)
        pack.move_world(item.world, sum(world.key != item.world for world in worlds[:gap]))


def nudge(pack: PackDraft, item: Item, move: Move, columns: int = 1) -> None:
    """Moves something one place, or a level up or down one row. A level that passes the end of its
    world goes to the nearer end of the next."""
    down, right = MOVES[move]
    worlds = pack.outline.worlds
    world = pack.outline.world_of(item.level) if item.level else pack.outline.world(item.world)
    if world is None:
        return
    beside = worlds.index(world) + down + right
    if item.level is None:
        pack.move_world(world.key, max(beside, 0))
        return
    index = world.levels.index(item.level)
    wanted, last = index + down * columns + right, len(world.levels) - 1
    has_row = down != 0 and 0 <= wanted // columns <= last // columns
    if 0 <= wanted <= last or has_row:
        pack.move_level(item.level, world.key, wanted)
    elif beside in range(len(worlds)):
        pack.move_level(item.level, worlds[beside].key, None if wanted < 0 else 0)


def place_in_words(pack: PackDraft, item: Item) -> str:
    """Where something is, as in "2 of 5 in Crater"."""
    outline = pack.outline
    world = outline.world_of(item.level) if item.level else outline.world(item.world)
    if world is None:
        return ""
    if item.level is None:
        return f"{outline.worlds.index(world) + 1} of {len(outline.worlds)}"
    number = world.levels.index(item.level) + 1
    return f"{number} of {len(world.levels)} in {pack.world_title(world.key)}"
