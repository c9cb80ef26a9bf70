"""A pack being designed, without its levels' grids: all that one undo restores."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from game.maze import Level
from game.maze.pack_info import PackInfo, WorldInfo
from game.maze.packs import numbered_title


class DraftWorld(NamedTuple):
    key: str  # names it through any move or renaming
    info: WorldInfo
    levels: tuple[str, ...] = ()  # the names of its drafts
    has_folder: bool = False  # whether `info.folder` is from a zip; if not, it is chosen on saving


@dataclass(frozen=True)
class Outline:
    """A draft is in it at most once. A change that names a world that is gone changes nothing."""

    info: PackInfo = field(default_factory=PackInfo)  # with no worlds
    worlds: tuple[DraftWorld, ...] = ()
    discarded: tuple[str, ...] = ()  # the broken files of its zip that were mended or removed

    @property
    def levels(self) -> list[str]:
        return [name for world in self.worlds for name in world.levels]

    def world(self, key: str) -> DraftWorld | None:
        return next((world for world in self.worlds if world.key == key), None)

    def world_of(self, level: str) -> DraftWorld | None:
        return next((world for world in self.worlds if level in world.levels), None)

    def level_title(self, name: str, level: Level) -> str:
        """What a player would see one of its levels called."""
        world = None if level.title else self.world_of(name)
        return numbered_title(world.levels.index(name) + 1) if world else level.title

    def with_world(self, world: DraftWorld, index: int | None = None) -> "Outline":
        """The outline with a world at an index, or last, and not where it was before."""
        worlds = list(self.without_world(world.key).worlds)
        worlds.insert(len(worlds) if index is None else max(index, 0), world)
        return replace(self, worlds=tuple(worlds))

    def without_world(self, key: str) -> "Outline":
        return replace(self, worlds=tuple(world for world in self.worlds if world.key != key))

    def with_changed(self, changed: DraftWorld) -> "Outline":
        """The outline with a world in place of the one that has its key."""
        worlds = (changed if world.key == changed.key else world for world in self.worlds)
        return replace(self, worlds=tuple(worlds))

    def with_level(self, name: str, key: str, index: int | None = None) -> "Outline":
        """The outline with a level at an index of a world, or last, and not where it was before."""
        rest = self.without_levels({name})
        world = rest.world(key)
        if world is None:
            return self
        levels = list(world.levels)
        levels.insert(len(levels) if index is None else max(index, 0), name)
        return rest.with_changed(world._replace(levels=tuple(levels)))

    def discarding(self, file: str) -> "Outline":
        return replace(self, discarded=(*self.discarded, file))

    def without_levels(self, names: set[str]) -> "Outline":
        worlds = (
            world._replace(levels=tuple(name for name in world.levels if name not in names))
            for world in self.worlds
        )
        return replace(self, worlds=tuple(worlds))
