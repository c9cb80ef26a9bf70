"""Levels that several tests play."""

import json

from game.maze import Level
from tests.support.memory import CAMPAIGN
from tests.support.paths import CASES_FOLDER

BY_TITLE = {entry.level.title: entry.level for entry in CAMPAIGN.entries}
# Each level of release 1.1.0: its name there, its title, its grid's digest, and moves at par.
RELEASE_1_1 = list(
    map(json.loads, (CASES_FOLDER / "campaign-1.1.0.jsonl").read_text().splitlines())
)
WORLD = "bonus-hoard"
HOARD = [entry for entry in CAMPAIGN.entries if entry.world == WORLD]
DRAGON = HOARD[-1]
TILED = Level(("@~~~.>>_#1.$", ".#~####a####", "...####A.1#$"))
FIELD = Level(("." * 9,) * 4 + ("....@....",) + ("." * 9,) * 3 + ("........$",))
