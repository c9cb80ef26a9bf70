"""The two series of generated mazes: one for each day, and the endless one.

To change a number here changes the mazes that days and seeds give.
"""

from dataclasses import replace
from datetime import date
from typing import NamedTuple

from game.design.difficulty import GRADES, assess
from game.design.features import Feature, matters, without
from game.design.generator import generate
from game.design.seeded_random import SeededRandom
from game.maze import WALL, Level
from game.solver import Job, Solver


class Recipe(NamedTuple):
    side: int
    chests: int
    kinds: int  # of tile
    scores: range  # of difficulty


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
# The mazes tried, by side. With more, a day may take a second in a browser.
CANDIDATES = {7: 12, 9: 12, 11: 8, 13: 7}
SEEDS = 2**32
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
    """The first of a few candidate mazes to score in the recipe's range, or else the closest. At
    this size, a new maze is a better use of the time than moving the chests of one."""
    side, chests, _, scores = recipe
    random, tried = SeededRandom(seed), 0
    points_off: dict[Level, int] = {}
    while tried < CANDIDATES[side] or not points_off:
        tried += 1
        maze_seed, style = str(random.below(SEEDS)), random.pick(STYLES)
        level = yield from generate(side, side, chests, maze_seed, style, features=features, work=0)
        solver = Solver(level)
        if (yield from _is_worth_playing(solver, features)):
            score = (yield from assess(solver)).score
            if score in scores:
                return level
            points_off[level] = max(scores[0] - score, score - scores[-1])
    return min(points_off, key=points_off.__getitem__)


def _is_worth_playing(solver: Solver, features: list[Feature]) -> Job[bool]:
    """Whether a maze is no bare room, is not over at once, and has every feature, of which one at
    least makes a difference to par."""
    level = solver.level
    filled = sum(symbol == WALL or symbol in level.tiles for symbol in level.cells)
    if 100 * filled < LEAST_FILLED_PERCENT * len(level.cells):
        return False
    if any(without(level, feature) == level for feature in features):
        return False
    par = yield from solver.plan(solver.start)
    if par.steps < LEAST_STEPS_A_CHEST * len(level.chests):
        return False
    for feature in features:
        if (yield from matters(solver, feature)):
            return True
    return not features
