"""Moving a level's chests to aim it at a range of scores.

To change a number here, or the order in which dice are thrown, changes the levels that seeds give.
"""

from collections.abc import Collection
from itertools import pairwise
from typing import NamedTuple

from game.design.budget import Budget, to_play, to_solve, to_survey
from game.design.dice import Dice
from game.design.difficulty import TOP_SCORE, Rater, best_plan
from game.design.edits import paint
from game.design.features import Feature, matters, without
from game.design.players import PANEL_SIZE
from game.maze import FLOOR, Cell, Level, Run
from game.solver import Job, Solver, Undecided, Unsolvable
from game.solver.subsets import MAX_CHESTS

MOST_TRIES = 400
# A move is dropped once so many players put it so many points further off than the level before.
HEARINGS = ((8, 13), (20, 6), (PANEL_SIZE, 0))
POINTS_TO_MOVE_ALL = 100  # a level that is 50 points off has half of its chests moved at once
LURES_PERCENT = 85  # of the moves in a level that is too hard; the others are at random
WEIGHTS = range(50, 150)


class Rated(NamedTuple):
    solver: Solver
    score: int
    off: int  # points, from the nearest score that is wanted


def tune(
    level: Level, scores: range, features: Collection[Feature], dice: Dice, budget: Budget
) -> Job[Level]:
    """Moves chests while the budget lasts: first until no feature is idle, and then toward the
    scores, keeping each move that takes the level no further off and leaves no more idle."""
    a_try = to_solve(level) + to_survey(level) + to_play(level, HEARINGS[0][0])
    if not level.chests or not budget.covers(2 * a_try):
        return level
    spots = yield from _reachable(without(level, Feature.GATES))
    solver, idle = yield from _put_to_use(level, features, spots, dice, budget)
    best = current = yield from _rate(solver, scores, TOP_SCORE, budget)
    if best is None or current is None:
        return level
    for _ in range(MOST_TRIES):
        if best.off == 0 or not budget.covers(a_try):
            break
        solver = _solver((yield from _moved(current, scores, spots, dice)), budget)
        rated = yield from _rate(solver, scores, best.off, budget)
        if rated and (yield from count_idle(solver, features, budget, idle + 1)) <= idle:
            current = rated
            if rated.off < best.off:
                best = rated
    return best.solver.level


def _put_to_use(
    level: Level, features: Collection[Feature], spots: list[Cell], dice: Dice, budget: Budget
) -> Job[tuple[Solver, int]]:
    """Moves a chest at a time while any feature is idle. Returns how many still are."""
    best = _solver(level, budget)
    fewest = yield from count_idle(best, features, budget)
    absent = sum(without(level, feature) == level for feature in features)
    while fewest > absent and budget.covers(len(features) * to_solve(level)):
        moved = _with_chest_moved(best.level, dice.pick(best.level.chests), spots, dice)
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
            budget.spend(to_solve(other))
            if not (yield from matters(solver, feature)):
                idle += 1
    return idle


def _solver(level: Level, budget: Budget) -> Solver:
    budget.spend(to_solve(level))
    return Solver(level)


def _rate(solver: Solver, scores: range, most_off: int, budget: Budget) -> Job[Rated | None]:
    """A level's score. None if it is too far off, or no way to win was found."""
    level, rater, heard = solver.level, Rater(solver), 0
    budget.spend(to_survey(level))
    for players, margin in HEARINGS:
        try:
            difficulty = yield from rater.rate(players)
        except (Unsolvable, Undecided):
            return None
        budget.spend(to_play(level, len(difficulty.runs) - heard))
        heard = len(difficulty.runs)
        off = max(scores[0] - difficulty.score, difficulty.score - scores[-1], 0)
        if off > most_off + margin:
            return None
    return Rated(solver, difficulty.score, off)


def _moved(rated: Rated, scores: range, spots: list[Cell], dice: Dice) -> Job[Level]:
    """The level with chests moved: the more, the further off it is."""
    level = rated.solver.level
    count = 1 + (len(level.chests) - 1) * rated.off // POINTS_TO_MOVE_ALL
    if rated.score > scores[-1] and dice.chance(LURES_PERCENT):
        moves = (yield from _lures(rated.solver, dice))[:count]
    else:
        chests = list(level.chests)
        moves = [(dice.take(chests), spots) for _ in range(count)]
    for chest, places in moves:
        if chest in level.chests:  # one chest may be the lure on two legs
            level = _with_chest_moved(level, chest, places, dice)
        yield
    return level


def _with_chest_moved(level: Level, chest: Cell, places: list[Cell], dice: Dice) -> Level:
    free = [place for place in places if level[place] == FLOOR]
    if not free:
        return level
    return paint(paint(level, [chest], FLOOR), [dice.pick(free)], level[chest])


def _lures(solver: Solver, dice: Dice) -> Job[list[tuple[Cell, list[Cell]]]]:
    """For each leg of the best route, the chest that most tempts a player off it, and the leg's
    cells: moved there, it shows the way instead. The strongest come first, give or take a throw."""
    level = solver.level
    route = yield from solver.route()
    states = Run.of(level, route.moves).states
    arrivals = [at for at in range(1, len(states)) if states[at].chests != states[at - 1].chests]
    lures = []
    for begin, end in pairwise([0, *arrivals[:-1]]):
        ways = yield from solver.ways(states[begin])
        steps = dict(zip(level.chests, ways.evident, strict=True))
        lure = min(sorted(states[end].chests), key=steps.__getitem__)
        strength = steps[states[end].cell] * dice.pick(WEIGHTS) // steps[lure]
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
