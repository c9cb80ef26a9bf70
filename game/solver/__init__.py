"""Par, routes and reviews. See docs/library.md for use, docs/solver.md for the method."""

from game.solver.jobs import Job, finish
from game.solver.review import Mistake, Review, review, score
from game.solver.solver import DEFAULT_TIME_LIMIT, Plan, Route, Solver, Unsolvable, solve

__all__ = [
    "DEFAULT_TIME_LIMIT",
    "Job",
    "Mistake",
    "Plan",
    "Review",
    "Route",
    "Solver",
    "Unsolvable",
    "finish",
    "review",
    "score",
    "solve",
]
