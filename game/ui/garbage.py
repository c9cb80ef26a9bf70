"""Keeps Python's full garbage collections out of the frames in which something is happening.

One visits every object, which takes several frames' time once a long route is in memory. The
quick collections of young objects go on as usual.
"""

import gc

REST_SECONDS = 1.0
# In collections of the middle generation: when a full one is due, and when it can wait no longer.
DUE, OVERDUE = 10, 1000


class Collector:
    def __init__(self) -> None:
        young, middle, _ = gc.get_threshold()
        gc.set_threshold(young, middle, OVERDUE)
        self._rested = 0.0

    def update(self, seconds: float, busy: bool) -> None:
        """Collects, if that is due and the game has been at rest for a while."""
        self._rested = 0 if busy else self._rested + seconds
        _, _, since_full = gc.get_count()
        if self._rested >= REST_SECONDS and since_full >= DUE:
            gc.collect()
