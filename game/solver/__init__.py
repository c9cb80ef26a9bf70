"""Par, routes and reviews. See docs/library.md for use, docs/solver.md for the method."""

from game.solver.engine import Ways
from game.solver.jobs import Deadline, Job, continued, finish
from game.solver.plans import Obstacle, Plan, Undecided, Unsolvable
from game.solver.review.motifs import Motif
from game.solver.review.reasons import MistakeKind, Reason
from game.solver.review.review import Mistake, Review, review_by, review_run, score
from game.solver.solver import DEFAULT_TIME_LIMIT, NoEngine, Route, Solver, solve

__all__ = [
    "DEFAULT_TIME_LIMIT",
    "Deadline",
    "Job",
    "Mistake",
    "MistakeKind",
    "Motif",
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
    "review_by",
    "review_run",
    "score",
    "solve",
]
