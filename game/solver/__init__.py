"""Par, routes and reviews. See docs/library.md for use, docs/solver.md for the method."""

from game.solver.engine import Ways
from game.solver.jobs import Job, finish
from game.solver.plans import Plan, Undecided, Unsolvable
from game.solver.reasons import Kind, Obstacle, Reason
from game.solver.review import Mistake, Review, review, score
from game.solver.solver import DEFAULT_TIME_LIMIT, NoEngine, Route, Solver, solve
from game.solver.tracing import continued

__all__ = [
    "DEFAULT_TIME_LIMIT",
    "Job",
    "Kind",
    "Mistake",
    "NoEngine",
    "Obstacle",
    "Plan",
    "Reason",
    "Review",
    "Route",
    "Solver",
    "Undecided",
    "Unsolvable",
    "Ways",
    "continued",
    "finish",
    "review",
    "score",
    "solve",
]
