"""The two series of generated mazes: one for each day, and the endless one.

To change a number here changes the mazes that days and seeds give.
"""

from dataclasses import replace
from datetime import date
from operator import attrgetter
from typing import NamedTuple

from game.design.analysis.judgement import Judge
from game.design.budget import Budget, cost_of_judging, cost_of_solving
from game.design.difficulty import GRADES
from game.design.features import Feature, in_order, matters, without
from game.design.generator import lay_out
from game.design.repairs import MOST_REPAIRS, next_repair
from game.design.seeded_random import SeededRandom
from game.design.tuning import rate
from game.maze import WALL, Level
from game.solver import Job, Solver


class Recipe(NamedTuple):
    side: int
    chests: int
    kinds: int  # of tile
    scores: range  # of difficulty

    @property
    def grade(self) -> range:
        """The scores of the grade that is aimed at."""
        return next(grade for grade in GRADES.values() if self.scores[0] in grade)


class Candidate(NamedTuple):
    judge: Judge
    repairs: int  # that it has had
    distance: int  # from the scores that are wanted


WEEK = [  # from Monday
    Recipe(9, 5, 1, range(5, 20)),
    Recipe(11, 5, 1, range(20, 35)),
    Recipe(11, 6, 1, range(35, 50)),
    Recipe(11, 7, 2, range(50, 63)),
    Recipe(13, 8, 2, range(63, 75)),
    Recipe(13, 9, 2, range(75, 88)),
    Recipe(13, 9, 2, range(88, 101)),
]
ENDLESS = {  # each from the maze with its number, until the next
    1: Recipe(7, 3, 0, GRADES["easy"]),
    2: Recipe(9, 4, 0, GRADES["easy"]),
    3: Recipe(9, 4, 1, GRADES["easy"]),
    4: Recipe(9, 5, 1, GRADES["medium"]),
    7: Recipe(11, 5, 1, GRADES["medium"]),
    10: Recipe(11, 6, 1, GRADES["hard"]),
    12: Recipe(11, 6, 2, GRADES["hard"]),
    15: Recipe(13, 7, 2, GRADES["hard"]),
    18: Recipe(13, 8, 2, GRADES["expert"]),
    22: Recipe(13, 9, 3, GRADES["expert"]),
}
NEW_TILES = {3: Feature.GATES, 5: Feature.CURRENTS, 7: Feature.TUNNELS, 9: Feature.ICE}  # by maze

STYLES = "braided", "braided", "braided", "maze", "rooms"  # caves of this size are too often bare
# A candidate's distance and the leeway are in points of score.
FIRST_LEEWAY = 2
LEEWAY_WORK = 30_000  # the leeway grows by the square of how many times this has been spent
CREDIT_A_REPAIR = 2  # since a repaired candidate is nearer to being sound
OUT_OF_GRADE = 12  # is added for a score in another grade
MARGIN = 6  # beyond the leeway, within which a candidate is kept for later
LEAST_FILLED_PERCENT = 25  # of the cells are walls or tiles
LEAST_STEPS_A_CHEST = 3


def daily(day: date) -> Job[Level]:
    """The day's maze, the same for every player."""
    recipe, seed = WEEK[day.weekday()], f"daily {day}"
    others, random = list(Feature), SeededRandom(f"tiles {seed}")
    features = [others.pop(day.toordinal() % len(others))]  # the first kind goes in turn
    features += [random.take(others) for _ in range(recipe.kinds - 1)]
    level = yield from _make(recipe, features, seed)
    return replace(level, title=f"Daily {day}")


def endless(number: int, seed: str) -> Job[Level]:
    """Maze `number`, from 1, of a series that grows from small and easy to phone-sized and
    expert, and brings in the tiles one by one."""
    recipe, seed = ENDLESS[max(first for first in ENDLESS if first <= number)], f"{seed} {number}"
    if number in NEW_TILES:
        features = [NEW_TILES[number]]
    else:
        known = [feature for first, feature in NEW_TILES.items() if first < number]
        random = SeededRandom(f"tiles {seed}")
        features = [random.take(known) for _ in range(recipe.kinds)]
    level = yield from _make(recipe, features, seed)
    return replace(level, title=f"Endless {number}")


def _make(recipe: Recipe, features: list[Feature], seed: str) -> Job[Level]:
    """A sound maze that scores in or near the recipe's range.

    It is a best-first search: the closest candidate gets its next repair if it is within the
    leeway, and otherwise a new one is laid out. At this size, that is a better use of the time
    than moving chests. The leeway grows with the work done, which keeps the wait short.
    """
    side, chests, _, scores = recipe
    random, features = SeededRandom(seed), in_order(features)
    budget = Budget(0)  # so that each feature is laid only once
    candidates: list[Candidate] = []
    while True:
        leeway = FIRST_LEEWAY + budget.spent**2 // LEEWAY_WORK**2
        closest = min(candidates, key=attrgetter("distance"), default=None)
        if closest and closest.distance <= leeway:
            candidates.remove(closest)
            analysis, repairs = closest.judge.analysis, closest.repairs + 1
            if not (closest.repairs or (yield from _any_matters(analysis.solver, features))):
                continue  # as it would most likely fail below, after all its repairs
            budget.spend(cost_of_judging(analysis.level) // 2)  # the panel has played already
            level = yield from next_repair(closest.judge, closest.repairs, random)
            if level is None and (yield from _any_matters(analysis.solver, features)):
                return analysis.level
        else:
            style, repairs = random.pick(STYLES), 0
            level = yield from lay_out(side, side, chests, style, features, random, budget)
        if level is None or repairs > MOST_REPAIRS:
            continue
        solver, credit = Solver(level), CREDIT_A_REPAIR * repairs
        budget.spend(cost_of_solving(level))
        if not (yield from _is_worth_playing(solver, features)):
            continue
        if rated := (yield from rate(Judge(solver), scores, MARGIN + credit + leeway, budget)):
            penalty = 0 if rated.score in recipe.grade else OUT_OF_GRADE
            candidates.append(Candidate(rated.judge, repairs, rated.off + penalty - credit))


def _is_worth_playing(solver: Solver, features: list[Feature]) -> Job[bool]:
    """Whether a maze is no bare room, has every feature, and is not over at once."""
    level = solver.level
    filled = sum(symbol == WALL or symbol in level.tiles for symbol in level.cells)
    if 100 * filled < LEAST_FILLED_PERCENT * len(level.cells):
        return False
    if any(without(level, feature) == level for feature in features):
        return False
    par = yield from solver.plan(solver.start)
    return par.steps >= LEAST_STEPS_A_CHEST * len(level.chests)


def _any_matters(solver: Solver, features: list[Feature]) -> Job[bool]:
    """Whether a maze's features, if it has any, are not all decoys."""
    for feature in features:
        if (yield from matters(solver, feature)):
            return True
    return not features
