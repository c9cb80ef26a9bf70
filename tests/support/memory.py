"""Sessions on storage in memory, for tests that need no screen."""

import json

from game.maze import Level, Run, format_level
from game.maze.pack_file.source import PackSource
from game.session.modes import Endless, PackLevel
from game.session.modes.resuming import last_visit
from game.session.play.game import Game
from game.session.session import Session
from game.session.store import exports
from game.session.store.endless import maze_of
from game.session.store.progress import grid_key
from tests.support.slow import SAMPLE, SAMPLE_BEST, SAMPLE_WORSE

CAMPAIGN = PackSource().read()
FIRST, SECOND = map(PackLevel.of, CAMPAIGN.entries[:2])
HALL = Level(("@" + "." * 40 + "$",), title="Hall")
BEST, WORSE = Run.of(SAMPLE, SAMPLE_BEST), Run.of(SAMPLE, SAMPLE_WORSE)
KEY = f"best/{grid_key(SAMPLE)}"
AT_PAR, TWO_OVER, THERE_AND_BACK = "LRRR", "DULRRR", "DU"  # on a `small_maze`


class Memory:
    """Storage that can be made to fill up."""

    def __init__(self, texts=()):
        self.texts = dict(texts)
        self.full = False

    def get(self, key):
        return self.texts.get(key)

    def set(self, key, text):
        if text is None:
            self.texts.pop(key, None)
        elif self.full:
            raise OSError("full")
        else:
            self.texts[key] = text

    def names(self):
        return list(self.texts)

    def tab(self, pack=CAMPAIGN):
        """The game, newly opened on this storage."""
        return Session(self, pack, "/")


def release_1_place(maze):
    """The text in which 1.0.0 kept the furthest maze of Endless."""
    place = {"kind": "endless", "name": str(maze.number), "level": format_level(maze.level)}
    return json.dumps({"version": 1, **place, "rival": ""})


def small_maze(number, seed):
    """In place of the endless series: two rows with two chests, and a par of 4."""
    yield
    return Level(("$@.$" + "." * number, "." * (4 + number)), title=f"Endless {number}")


def settle(activity):
    """Lets a game or an editor finish thinking."""
    while activity.jobs:
        activity.jobs.work(1)
    return activity


def reloaded(storage):
    session = storage.tab()
    return Game(session, last_visit(session), resuming=True)


def endless(number):
    return Endless(Level(("@" + "." * number + "$",), title=f"Endless {number}"), number)


def latest_maze(session):
    """The maze that the stored series of Endless is on, if there is a series."""
    state = session.endless.state
    return Endless(maze_of(state), state.number) if state else None


def import_into(storage, other):
    exports.import_records(storage.tab().records, exports.export(other.tab().records))
