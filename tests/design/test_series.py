"""The daily and endless mazes."""

from datetime import date, timedelta
from hashlib import sha256
from itertools import pairwise
from statistics import mean

import pytest

from game.design.analysis.judgement import judge
from game.design.difficulty import assess
from game.design.features import Feature, matters, without
from game.design.series import NEW_TILES, daily, endless
from game.session.store.migrations.first_dailies import first_daily
from game.solver import Solver, finish

RELEASE_1_FINGERPRINT = "969e7e5048df6701"  # made by that release's own generator
MONDAY = date(2027, 1, 4)


def score(level):
    return finish(assess(Solver(level))).score


def kinds_in(level):
    return {feature for feature in Feature if without(level, feature) != level}


@pytest.fixture(scope="module")
def five_weeks():
    return [finish(daily(MONDAY + timedelta(number))) for number in range(5 * 7)]


def test_dailies_differ_use_their_tiles_and_grow_harder_through_the_week(five_weeks):
    levels = five_weeks
    assert len({level.rows for level in levels}) == len(levels)
    assert set().union(*map(kinds_in, levels)) == set(Feature)
    for level in levels:
        assert any(finish(matters(Solver(level), feature)) for feature in kinds_in(level))
    by_weekday = [mean(map(score, levels[weekday::7])) for weekday in range(7)]
    assert all(earlier < later for earlier, later in pairwise(by_weekday)), by_weekday


def test_every_daily_and_endless_maze_is_sound_and_no_bare_room(five_weeks):
    for level in five_weeks + [finish(endless(number, "t")) for number in range(1, 13)]:
        judgement = finish(judge(Solver(level)))
        assert judgement.best_orders == 1, level
        assert not (judgement.idle_tiles or judgement.dead_floor), level
        assert level.cells.count(".") + len(level.chests) <= 0.8 * len(level.cells), level


def test_endless_brings_in_the_tiles_one_by_one_and_grows_to_a_limit():
    levels = [finish(endless(number, "s")) for number in (*range(1, 14), 22, 99)]
    assert len({level.rows for level in levels}) == len(levels)
    seen = set()
    for number, level in enumerate(levels, 1):
        new = kinds_in(level) - seen
        assert len(new) == (number in NEW_TILES)
        seen |= new
    assert seen == set(Feature) and not levels[0].tiles and len(kinds_in(levels[-1])) == 3
    sizes = [(level.width, len(level.chests)) for level in levels]
    assert sizes == sorted(sizes) and sizes[-2:] == [(13, 9)] * 2
    assert score(levels[0]) < score(levels[9]) < score(levels[-1])


def test_the_dailies_of_release_1_can_still_be_made():
    days = [date(2026, 9, 1) + timedelta(number) for number in range(60)]
    grids = "\n".join(str(finish(first_daily(day)).rows) for day in days)
    assert sha256(grids.encode()).hexdigest()[:16] == RELEASE_1_FINGERPRINT
