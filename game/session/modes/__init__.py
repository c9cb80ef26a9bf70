"""The ways to play. A mode is a level and where it came from, which decides how play is saved
and what comes next. The generator loads only when a maze is asked for."""

from game.session.modes.daily import Daily
from game.session.modes.endless import Endless, fresh_seed
from game.session.modes.mode import Mode
from game.session.modes.pack import PackLevel
from game.session.modes.practice import Practice
from game.session.modes.standalone import Playtest, Standalone

__all__ = [
    "Daily",
    "Endless",
    "Mode",
    "PackLevel",
    "Playtest",
    "Practice",
    "Standalone",
    "fresh_seed",
]
