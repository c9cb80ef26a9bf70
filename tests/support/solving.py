"""The solver's and the rater's answers, without their jobs."""

from game.design.difficulty import assess
from game.solver import Solver, Unsolvable, finish, solve


def par(level):
    try:
        return solve(level).par
    except Unsolvable:
        return None


def rated(level):
    return finish(assess(Solver(level)))
