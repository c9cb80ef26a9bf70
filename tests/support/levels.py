"""Levels that several tests play."""

from game.maze import Level
from tests.support.memory import CAMPAIGN

WORLD = "bonus-hoard"
HOARD = [entry for entry in CAMPAIGN.entries if entry.world == WORLD]
DRAGON = HOARD[-1]
TILED = Level(("@~~~.>>_#1.$", ".#~####a####", "...####A.1#$"))
FIELD = Level(("." * 9,) * 4 + ("....@....",) + ("." * 9,) * 3 + ("........$",))
