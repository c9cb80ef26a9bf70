"""What a designer says about a pack in its `pack.toml`. What is left unsaid is empty."""

from enum import StrEnum
from typing import Any, NamedTuple

from game.maze.colours import parse_colour

PACK_FILE = "pack.toml"
GAME_TITLE = "Treasure Maze"
BUILT_IN_LOOKS = (
    *("garden", "crypt", "lagoon", "mine", "glacier"),
    *("waterworks", "observatory", "palace", "hoard"),
)


class ExtraMode(StrEnum):
    """A way to play besides the pack's own levels."""

    DAILY = "daily"
    ENDLESS = "endless"
    CUSTOM = "custom"
    EDITOR = "editor"


class Colours(NamedTuple):
    """A look of the designer's own. Each colour is `#rrggbb`, or empty to have it derived."""

    wall: str = ""
    floor: str = ""
    backdrop: str = ""
    accent: str = ""
    panel: str = ""


WorldLook = str | Colours  # the first is a built-in look's name


def is_look(look: WorldLook) -> bool:
    """Whether a look that was read from storage can be drawn."""
    if isinstance(look, Colours):
        return all(colour in ("", parse_colour(colour)) for colour in look)
    return look in ("", *BUILT_IN_LOOKS)


class WorldInfo(NamedTuple):
    folder: str  # its path in the pack, which is empty for the pack's own folder
    title: str = ""
    look: WorldLook = ""
    intro: str = ""
    side: bool = False  # whether it is off the main path
    relic: str = ""  # the name of what finishing it wins


class PackInfo(NamedTuple):
    title: str = ""
    author: str = ""
    description: str = ""
    ending: str = ""
    modes: tuple[ExtraMode, ...] = tuple(ExtraMode)
    worlds: tuple[WorldInfo, ...] = ()
    vary_looks: bool = False  # whether levels from outside it get any built-in look, not its first

    @property
    def game_title(self) -> str:
        """What the game calls itself."""
        return self.title or GAME_TITLE

    def world(self, folder: str) -> WorldInfo:
        return next((world for world in self.worlds if world.folder == folder), WorldInfo(folder))

    @classmethod
    def from_lists(cls, lists: list[Any]) -> "PackInfo":
        """The info that `json.dumps` wrote as these nested lists."""
        title, author, description, ending, modes, listed, vary_looks = lists
        worlds = tuple(
            WorldInfo(folder, name, look if isinstance(look, str) else Colours(*look), *rest)
            for folder, name, look, *rest in listed
        )
        offered = tuple(map(ExtraMode, modes))
        return cls(title, author, description, ending, offered, worlds, vary_looks)
