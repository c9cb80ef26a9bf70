"""Sessions on storage in memory, for tests that need no screen."""

from game.maze.packs import PackSource
from game.session.session import Session

CAMPAIGN = PackSource().read()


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


def settle(activity):
    """Lets a game or an editor finish thinking."""
    while activity.jobs:
        activity.jobs.work(1)
    return activity
