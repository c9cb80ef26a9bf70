"""A pack of two worlds, whose levels are won by walking right."""

from game.maze import Level
from game.maze.pack_info import PackInfo, WorldInfo
from game.maze.packs import Entry, Pack

WORLDS = (
    WorldInfo("1-shore", "Shore", "lagoon", "The tide is out."),
    WorldInfo("2-cave", "Cave", "mine", "It is dark in here."),
)


def corridor(steps):
    return Level(("@" + "." * (steps - 1) + "$",), title=f"Corridor {steps}")


def small_pack(lengths=(1, 2), title="Islands", author="Ada"):
    """The first level is in one world, and the rest are in the other."""
    entries = tuple(
        Entry(f"{WORLDS[number > 0].folder}/{number + 1}.maze", corridor(steps))
        for number, steps in enumerate(lengths)
    )
    return Pack("islands", entries, info=PackInfo(title, author, "", "All ashore.", worlds=WORLDS))
