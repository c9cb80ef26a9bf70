"""The levels that ship with the game."""

import json
from functools import cache
from itertools import groupby, pairwise, permutations
from statistics import correlation, mean, median

import pytest

from game.design.difficulty import GRADES, assess
from game.maze import CHEST, FLOOR, MOVES, Level, Result, Run
from game.maze.links import from_link
from game.maze.tiles import FLOWS, GATES, ICE, KEYS, TUNNELS
from game.session.modes import PackLevel
from game.session.modes.resuming import last_visit
from game.session.play.game import Game
from game.solver import Solver, Unsolvable, finish, solve
from game.ui.drawing.ground.treasure import has_many, is_dense
from tests.support import slow
from tests.support.desk import Desk
from tests.support.levels import DRAGON, HOARD
from tests.support.memory import CAMPAIGN, Memory
from tests.support.paths import CASES_FOLDER
from tests.support.pixels import play
from tests.support.slow import SAMPLE, sweep
from tests.support.widths import width_of

KINDS = {"gates": {*KEYS, *GATES}, "currents": {*FLOWS}, "tunnels": {*TUNNELS}, "ice": {ICE}}
THEMES = {
    "garden": set(),
    "crypt": {"gates"},
    "lagoon": {"currents"},
    "mine": {"tunnels"},
    "glacier": {"ice"},
    "palace": set(KINDS),
}
BONUS = "bonus-hoard"
# Each level of release 1.0.0: its name there, and the link that it made for a run at par.
RELEASE_1 = CASES_FOLDER / "campaign-v1.jsonl"
WORLDS = {
    world: [entry.level for entry in entries]
    for world, entries in groupby(CAMPAIGN.entries, lambda entry: entry.world)
}
LEVELS = [entry.level for entry in CAMPAIGN.entries]


def kinds_in(level):
    return {kind for kind, symbols in KINDS.items() if symbols & level.tiles}


def par_without(level, kind):
    plain = {symbol: CHEST if symbol in KEYS else FLOOR for symbol in KINDS[kind]}
    try:
        return solve(Level(tuple(row.translate(str.maketrans(plain)) for row in level.rows))).par
    except Unsolvable:
        return None


@cache
def difficulty(level):
    solver = Solver(level)
    finish(solver.plan(solver.start))
    return finish(assess(solver))


def scores_in(world):
    return [difficulty(level).score for level in WORLDS[world]]


def test_the_worlds_are_in_order_and_no_level_is_there_twice():
    *numbered, last = WORLDS
    assert not CAMPAIGN.errors and LEVELS[0] == SAMPLE and last == BONUS
    assert [int(world.partition("-")[0]) for world in numbered] == list(range(1, 16))
    assert all(5 <= len(levels) <= 9 for levels in WORLDS.values())
    assert len({level.rows for level in LEVELS}) == len({level.title for level in LEVELS}) == 100


def test_it_starts_with_three_easy_levels_and_has_a_tenth_in_each_grade():
    grades = [difficulty(level).grade for level in LEVELS]
    assert grades[:3] == ["easy"] * 3
    assert all(10 * grades.count(grade) >= len(LEVELS) for grade in GRADES)


@pytest.mark.parametrize("world", WORLDS)
def test_scores_rise_within_a_world(world):
    assert scores_in(world) == sorted(scores_in(world))


def test_each_world_is_harder_than_the_last():
    means = [mean(scores_in(world)) for world in WORLDS if world != BONUS]
    assert all(before < after for before, after in pairwise(means))
    assert median(scores_in(BONUS)) >= max(median(scores_in(world)) for world in WORLDS)


def test_scores_rise_through_the_whole_game():
    scores = [difficulty(level).score for level in LEVELS]
    assert correlation(range(len(scores)), scores) > 0.85


@pytest.mark.parametrize("kind", KINDS)
def test_a_tile_is_first_met_alone_in_an_easy_level_that_opens_a_world(kind):
    first = next(level for level in LEVELS if kind in kinds_in(level))
    assert first in [levels[0] for levels in WORLDS.values()]
    assert kinds_in(first) == {kind} and difficulty(first).grade == "easy"


def test_the_places_links_and_results_of_release_1_still_find_their_levels():
    cases = [json.loads(line) for line in RELEASE_1.read_text().splitlines()]
    assert len(cases) == 48
    for case in cases:
        run, storage = from_link(case["link"]).run, Memory()
        Game(storage.tab(), PackLevel(run.level, case["name"])).walk(run.moves[:2])
        storage.tab().progress.finish(Result(run, helped=False))
        session = storage.tab()
        mode = last_visit(session)
        assert mode.level == run.level and mode in map(PackLevel.of, CAMPAIGN.entries)
        assert session.progress.resume(mode.level).run.moves == run.moves[:2]
        assert session.progress.best(mode.level).run.moves == run.moves


def test_every_par_is_proven():
    for level in LEVELS:
        route = solve(level, 600)
        assert route.proven and Run.of(level, route.moves).complete, level.title


@pytest.mark.parametrize("theme", THEMES)
def test_a_theme_has_its_own_tiles_and_each_matters_wherever_it_is(theme):
    levels = [entry.level for entry in CAMPAIGN.entries if entry.world.endswith(theme)]
    assert set().union(*map(kinds_in, levels)) == THEMES[theme]
    for level in filter(kinds_in, levels):
        par = slow.every_left(level)[level.john, frozenset(level.chests)]
        assert solve(level).par == par, level.title
        assert all(par_without(level, kind) != par for kind in kinds_in(level)), level.title


def test_most_plain_levels_fit_a_phone_and_one_is_huge():
    plain = [level for level in LEVELS if not level.tiles and len(level.chests) <= 12]
    assert sum(level.width <= 13 and level.height <= 15 for level in plain) >= 36
    assert (100, 100, 5) in {(level.width, level.height, len(level.chests)) for level in plain}


def test_the_bonus_world_comes_last_and_grows():
    assert list(CAMPAIGN.entries[-6:]) == HOARD
    assert len(HOARD[0].level.chests) < 25 and len(DRAGON.level.chests) > 200
    others = [entry.level for entry in CAMPAIGN.entries[:-6]]
    assert not any(map(has_many, others))


@pytest.mark.parametrize("entry", HOARD, ids=lambda entry: entry.level.title)
def test_a_bonus_level_is_dense_and_narrow_and_beats_plain_sweeping(entry, tmp_path):
    level, best = entry.level, solve(entry.level)
    assert is_dense(level) and len(level.chests) > 10 * level.cells.count(".")
    assert width_of(level) <= 4 and best.proven
    assert min(sweep(level, ways).steps for ways in permutations(MOVES)) > best.par
    phone = play(Desk(tmp_path, size=(390, 844)), PackLevel.of(entry))
    assert not phone.scene.board.camera.zoomed
