"""Par, routes and reviews. See docs/library.md for use, docs/solver.md for the method."""

from game.solver.engine import Choices
from game.solver.jobs import Job, finish
from game.solver.plans import Plan, Unsolvable
from game.solver.reasons import Misstep, Reason
from game.solver.review import Mistake, Review, review, score
from game.solver.solver import DEFAULT_TIME_LIMIT, NoEngine, Route, Solver, solve
from game.solver.tracing import continued

__all__ = [
    "DEFAULT_TIME_LIMIT",
    "Choices",
    "Job",
    "Misstep",
    "Mistake",
    "NoEngine",
    "Plan",
    "Reason",
    "Review",
    "Route",
    "Solver",
    "Unsolvable",
    "continued",
    "finish",
    "review",
    "score",
    "solve",
]
