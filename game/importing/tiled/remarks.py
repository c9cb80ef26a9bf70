"""The notes on a map: what was left out or assumed, and which of its parts that applies to."""

from collections import Counter, defaultdict

from game.maze import counted
from game.maze.errors import excerpt

MOST_NAMED = 6  # in one note


class Remarks:
    """Gathers names under headings, so that a hundred like objects make one note."""

    def __init__(self) -> None:
        self._names = defaultdict[str, Counter[str]](Counter)

    def add(self, heading: str, name: str, times: int = 1) -> None:
        self._names[heading][name] += times

    def notes(self) -> tuple[str, ...]:
        return tuple(f"{heading}: {_listed(names)}" for heading, names in self._names.items())


def _listed(names: Counter[str]) -> str:
    """The rarest names come first, since those are likeliest to be John or a chest."""
    rarest = sorted(names, key=names.__getitem__)[:MOST_NAMED]
    text = ", ".join(
        excerpt(name) + (f" ({names[name]:,} times)" if names[name] > 1 else "") for name in rarest
    )
    others = len(names) - len(rarest)
    return f"{text} and {counted(others, 'other')}" if others else text
