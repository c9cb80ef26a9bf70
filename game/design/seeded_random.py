"""Random choices that a seed fixes on every platform and Python version."""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

T = TypeVar("T")


class SeededRandom:
    """Random choices that use `Random.random` alone: Python promises to keep its sequence for a
    seed, and makes no such promise for `choice`, `shuffle` or `randrange`."""

    def __init__(self, seed: str) -> None:
        self._random = Random(seed).random

    def below(self, limit: int) -> int:
        return int(self._random() * limit)

    def chance(self, percent: int) -> bool:
        return self.below(100) < percent

    def pick(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def take(self, items: list[T]) -> T:
        """Removes a random item from a list and returns it."""
        index = self.below(len(items))
        items[index], items[-1] = items[-1], items[index]
        return items.pop()
