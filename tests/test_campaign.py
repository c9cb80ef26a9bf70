"""The levels that ship with the game."""

from itertools import groupby

import pytest

from game.maze import CHEST, FLOOR, Level, Run
from game.maze.tiles import FLOWS, GATES, ICE, KEYS, TUNNELS
from game.solver import Unsolvable, solve
from tests import slow
from tests.memory import CAMPAIGN
from tests.slow import SAMPLE

KINDS = {"gates": {*KEYS, *GATES}, "currents": {*FLOWS}, "tunnels": {*TUNNELS}, "ice": {ICE}}
NEW_WORLDS = {
    "2-crypt": {"gates"},
    "3-lagoon": {"currents"},
    "4-mine": {"tunnels"},
    "5-glacier": {"ice"},
    "6-palace": set(KINDS),
}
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


def test_the_worlds_are_in_order_and_no_level_is_there_twice():
    classics = [f"{n}-classic-{world[2:]}" for n, world in enumerate(NEW_WORLDS, 7)]
    assert not CAMPAIGN.errors and LEVELS[0] == SAMPLE
    assert list(WORLDS) == ["1-garden", *NEW_WORLDS, *classics, "bonus-hoard"]
    assert [len(levels) for levels in WORLDS.values()] == [8] * 11 + [6]
    assert len({level.rows for level in LEVELS}) == len({level.title for level in LEVELS}) == 94


def test_every_par_is_proven():
    for level in LEVELS:
        route = solve(level, 600)
        assert route.proven and Run.of(level, route.moves).complete, level.title


@pytest.mark.parametrize("world", NEW_WORLDS)
def test_a_world_has_its_own_tiles_and_each_matters_in_every_level(world):
    levels = WORLDS[world]
    assert set().union(*map(kinds_in, levels)) == NEW_WORLDS[world]
    assert not levels[0].note
    for level in levels:
        par = slow.every_left(level)[level.john, frozenset(level.chests)]
        assert solve(level).par == par and kinds_in(level), level.title
        assert all(par_without(level, kind) != par for kind in kinds_in(level)), level.title


def test_most_plain_levels_fit_a_phone_and_one_is_huge():
    plain = [level for level in LEVELS if not level.tiles and len(level.chests) <= 12]
    assert sum(level.width <= 13 and level.height <= 15 for level in plain) >= 36
    assert (100, 100, 5) in {(level.width, level.height, len(level.chests)) for level in plain}
