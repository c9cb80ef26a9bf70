"""Small levels on which to practise one motif."""

from game.design.practice.search import practice_level

__all__ = ["practice_level"]
