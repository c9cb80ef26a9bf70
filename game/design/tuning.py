"""Hill climbing on where a level's chests stand, to bring its score into a range.

Any change to a number here, or to the order of random choices, changes the levels that seeds give.
"""

from collections.abc import Collection
from itertools import pairwise
from typing import NamedTuple

from game.design.analysis.judgement import Judge
from game.design.analysis.variants import Shift
from game.design.budget import Budget, cost_of_playing, cost_of_solving, cost_of_surveying
from game.design.difficulty import TOP_SCORE, best_plan
from game.design.features import Feature, matters, without
from game.design.players import PANEL_SIZE
from game.design.seeded_random import SeededRandom
from game.maze import FLOOR, Cell, Level, Run
from game.solver import Job, Solver, Undecided, Unsolvable
from game.solver.subsets import MAX_CHESTS

MOST_TRIES = 400
# Each is (players, margin). A changed level is rejected early if that many players put it more
# than the margin further from the wanted scores than the best level so far.
CUT_OFFS = ((8, 13), (20, 6), (PANEL_SIZE, 0))
POINTS_TO_MOVE_ALL = 100  # a level that is 50 points off has half of its chests moved at once
LURES_PERCENT = 85  # of the moves in a level that is too hard; the others are at random
WEIGHTS = range(50, 150)


class Rated(NamedTuple):
    judge: Judge
    score: int
    off: int  # points, from the nearest score that is wanted


def tune(
    level: Level, scores: range, features: Collection[Feature], random: SeededRandom, budget: Budget
) -> Job[Judge]:
    """Moves chests while the budget lasts: first until no feature is idle, and then toward the
    scores, keeping each move that takes the level no further off and leaves no more idle. Returns
    the judge of the best level, which keeps what the panel did."""
    try_cost = cost_of_solving(level) + cost_of_surveying(level)
    try_cost += cost_of_playing(level, players=CUT_OFFS[0][0])
    if not level.chests or not budget.covers(2 * try_cost):
        return Judge(Solver(level))
    reachable = yield from _reachable(without(level, Feature.GATES))
    solver, idle = yield from _make_features_matter(level, features, reachable, random, budget)
    best = current = yield from rate(Judge(solver), scores, TOP_SCORE, budget)
    if best is None or current is None:
        return Judge(Solver(level))
    for _ in range(MOST_TRIES):
        if best.off == 0 or not budget.covers(try_cost):
            break
        solver = _solver((yield from _moved(current, scores, reachable, random)), budget)
        rated = yield from rate(Judge(solver), scores, best.off, budget)
        if rated and (yield from count_idle(solver, features, budget, idle + 1)) <= idle:
            current = rated
            if rated.off < best.off:
                best = rated
    return best.judge


def _make_features_matter(
    level: Level,
    features: Collection[Feature],
    reachable: list[Cell],
    random: SeededRandom,
    budget: Budget,
) -> Job[tuple[Solver, int]]:
    """Moves a chest at a time while any feature is idle. Returns the best level's solver, and how
    many features are still idle."""
    best = _solver(level, budget)
    fewest = yield from count_idle(best, features, budget)
    absent = sum(without(level, feature) == level for feature in features)
    while fewest > absent and budget.covers(len(features) * cost_of_solving(level)):
        moved = _with_chest_moved(best.level, random.pick(best.level.chests), reachable, random)
        solver = _solver(moved, budget)
        try:
            yield from best_plan(solver)
        except (Unsolvable, Undecided):
            continue
        idle = yield from count_idle(solver, features, budget, fewest + 1)
        if idle <= fewest:
            best, fewest = solver, idle
    return best, fewest


def count_idle(
    solver: Solver, features: Collection[Feature], budget: Budget, enough: int = len(Feature)
) -> Job[int]:
    """How many features make no difference to par, up to `enough`. Among too many chests to prove
    that quickly, only those that are absent count."""
    level, idle = solver.level, 0
    for feature in features:
        if idle == enough:
            break
        other = without(level, feature)
        if other == level:
            idle += 1
        elif len(level.chests) <= MAX_CHESTS:
            budget.spend(cost_of_solving(other))
            if not (yield from matters(solver, feature)):
                idle += 1
    return idle


def _solver(level: Level, budget: Budget) -> Solver:
    budget.spend(cost_of_solving(level))
    return Solver(level)


def points_off(score: int, scores: range) -> int:
    return max(scores[0] - score, score - scores[-1], 0)


def rate(judge: Judge, scores: range, most_off: int, budget: Budget) -> Job[Rated | None]:
    """A level with its score. None if that is over `most_off` points from the wanted scores, or no
    way to win was found."""
    level, rater, played = judge.analysis.level, judge.analysis.rater, 0
    budget.spend(cost_of_surveying(level))
    for players, margin in CUT_OFFS:
        try:
            difficulty = yield from rater.rate(players)
        except (Unsolvable, Undecided):
            return None
        budget.spend(cost_of_playing(level, len(difficulty.runs) - played))
        played = len(difficulty.runs)
        off = points_off(difficulty.score, scores)
        if off > most_off + margin:
            return None
    return Rated(judge, difficulty.score, off)


def _moved(rated: Rated, scores: range, reachable: list[Cell], random: SeededRandom) -> Job[Level]:
    """The level with some chests moved. The further its score is from those wanted, the more."""
    solver = rated.judge.analysis.solver
    level = solver.level
    count = 1 + (len(level.chests) - 1) * rated.off // POINTS_TO_MOVE_ALL
    if rated.score > scores[-1] and random.chance(LURES_PERCENT):
        moves = (yield from _lures(solver, random))[:count]
    else:
        chests = list(level.chests)
        moves = [(random.take(chests), reachable) for _ in range(count)]
    for chest, places in moves:
        if chest in level.chests:  # one chest may be the lure on two legs
            level = _with_chest_moved(level, chest, places, random)
        yield
    return level


def _with_chest_moved(level: Level, chest: Cell, places: list[Cell], random: SeededRandom) -> Level:
    free = [place for place in places if level[place] == FLOOR]
    if not free:
        return level
    return Shift(chest, random.pick(free)).applied_to(level)


def _lures(solver: Solver, random: SeededRandom) -> Job[list[tuple[Cell, list[Cell]]]]:
    """For each leg of the best route, its lure and its cells. The lure is the nearest chest that
    the leg does not go to; moving it onto the leg makes the level easier. The lures that are
    nearest for their leg's length come first, with some random weighting."""
    level = solver.level
    route = yield from solver.route()
    states = Run.of(level, route.moves).states
    arrivals = [at for at in range(1, len(states)) if states[at].chests != states[at - 1].chests]
    lures = []
    for begin, end in pairwise([0, *arrivals[:-1]]):
        ways = yield from solver.ways(states[begin])
        steps = dict(zip(level.chests, ways.evident, strict=True))
        lure = min(sorted(states[end].chests), key=steps.__getitem__)
        strength = steps[states[end].cell] * random.pick(WEIGHTS) // steps[lure]
        lures.append((strength, lure, [state.cell for state in states[begin + 1 : end]]))
        yield
    return [(lure, leg) for _, lure, leg in sorted(lures, reverse=True) if leg]


def _reachable(level: Level) -> Job[list[Cell]]:
    solver = Solver(level)
    cells = []
    for row in range(level.height):
        for column in range(level.width):
            if (yield from solver.distance(solver.start, (row, column))) is not None:
                cells.append((row, column))
        yield
    return cells
