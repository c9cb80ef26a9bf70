"""The levels that ship with the game."""

from functools import cache
from itertools import permutations

import pytest

from game.design.analysis.judgement import loss_of
from game.design.analysis.level_analysis import LevelAnalysis
from game.design.analysis.pieces import tile_pieces
from game.design.packs.grids import shape_of
from game.maze import MOVES, Level, Run
from game.maze.tiles import TileKind
from game.session.modes import PackLevel
from game.session.worlds import main_entries, main_path, side_paths, worlds_of
from game.solver import Solver, finish, solve
from game.ui.drawing.ground.treasure import has_many, is_dense
from game.ui.drawing.looks import ending_palette, other_palette
from tests.support import slow
from tests.support.desk import Desk
from tests.support.levels import DRAGON, HOARD
from tests.support.memory import CAMPAIGN, Memory
from tests.support.pixels import play
from tests.support.slow import SAMPLE, sweep
from tests.support.widths import width_of

MOST_CHESTS, MOST_STEPS, MOST_CELLS, LEAST_LOSS = 8, 60, 260, 2
PHONE = 390, 844
TILES_IN_ORDER = [TileKind.GATE, TileKind.CURRENT, TileKind.TUNNEL, TileKind.ICE]

LEVELS = [entry.level for entry in CAMPAIGN.entries]
GARDEN, *LATER_WORLDS = main_path(CAMPAIGN)
ONE_TILE_WORLDS, MIXED_WORLDS = LATER_WORLDS[:4], LATER_WORLDS[4:]
AFTER_THE_GARDEN = [entry for world in LATER_WORLDS for entry in world.entries]
INTRODUCTIONS = [world.entries[0] for world in ONE_TILE_WORLDS]


def name_of(entry):
    return entry.name


def kinds_in(level):
    return {piece.kind for piece in tile_pieces(level)}


@cache
def analysed(level):
    analysis = LevelAnalysis(Solver(level))
    finish(analysis.work_out())
    return analysis


def test_the_main_path_is_eight_worlds_of_8_to_10_levels():
    sizes = {world.folder: len(world.entries) for world in main_path(CAMPAIGN)}
    assert len(sizes) == 8 and all(8 <= size <= 10 for size in sizes.values()), sizes
    assert sum(sizes.values()) >= 70


def test_pack_toml_lists_every_world_with_its_own_words():
    worlds, listed = worlds_of(CAMPAIGN), CAMPAIGN.info.worlds
    assert not CAMPAIGN.errors and CAMPAIGN.info.ending
    assert [world.folder for world in worlds] == [world.folder for world in listed]
    for words in "title", "intro", "relic":
        assert len({getattr(world, words) for world in listed} - {""}) == len(worlds), words


def test_dailies_vary_in_look_and_the_ending_has_the_palaces():
    assert len({other_palette(CAMPAIGN.info, f"Endless {number}") for number in range(4)}) == 4
    assert ending_palette(CAMPAIGN.info).name == "palace"


def test_no_two_levels_have_one_title_or_are_the_same_but_for_a_turn_or_a_flip():
    level = Level(("@>a", "A_$"))
    turned, other = Level(("B@", "<_", "$b")), Level(("B@", "^_", "$b"))
    assert shape_of(level) == shape_of(turned) != shape_of(other)
    assert len(set(map(shape_of, LEVELS))) == len({level.title for level in LEVELS}) == len(LEVELS)


def test_the_garden_has_no_tile_and_starts_with_three_easy_lessons():
    assert GARDEN.entries[0].level.rows == SAMPLE.rows
    assert not any(entry.level.tiles for entry in GARDEN.entries)
    for number, entry in enumerate(GARDEN.entries[:3]):
        assert analysed(entry.level).difficulty.grade == "easy"
        assert PackLevel.of(entry).lesson(Memory().tab()) == number


def test_each_tile_has_a_world_to_itself_which_starts_easy():
    for kind, world in zip(TILES_IN_ORDER, ONE_TILE_WORLDS, strict=True):
        assert all(kinds_in(entry.level) == {kind} for entry in world.entries), world.folder
        assert analysed(world.entries[0].level).difficulty.grade == "easy", world.folder


def test_tiles_meet_in_pairs_and_then_in_threes_and_fours():
    for world, counts in zip(MIXED_WORLDS, [{2}, {2}, {3, 4}], strict=True):
        assert {len(kinds_in(entry.level)) for entry in world.entries} <= counts, world.folder


def test_each_level_after_the_garden_has_a_hint_of_its_own():
    assert not [entry.name for entry in AFTER_THE_GARDEN if not entry.level.hint]
    hints = [level.hint for level in LEVELS if level.hint]
    assert len(set(hints)) == len(hints)


@pytest.mark.parametrize("entry", AFTER_THE_GARDEN, ids=name_of)
def test_a_level_after_the_garden_is_small_and_has_one_answer_that_needs_its_tiles(entry):
    level = entry.level
    assert len(level.chests) <= MOST_CHESTS and len(level.cells) <= MOST_CELLS
    analysis = analysed(level)
    par = analysis.orders.par
    assert analysis.exact and analysis.orders.best_orders == 1 and par <= MOST_STEPS
    assert par == slow.every_left(level)[level.john, frozenset(level.chests)]

    idle_tiles = [piece for piece in tile_pieces(level) if piece in analysis.idle]
    needed_kinds = {piece.kind for piece in tile_pieces(level) if piece not in idle_tiles}
    is_mixed = any(entry in world.entries for world in MIXED_WORLDS)
    assert len(needed_kinds) >= (2 if is_mixed else 1)
    assert set(idle_tiles) <= set(analysis.decoys)

    if entry not in INTRODUCTIONS:
        assert any(loss_of(trap, par) >= LEAST_LOSS for trap in analysis.traps)


def test_the_main_path_is_whole_on_a_phone(tmp_path):
    phone = Desk(tmp_path, size=PHONE)
    by_size = {(entry.level.width, entry.level.height): entry for entry in main_entries(CAMPAIGN)}
    for (width, height), entry in by_size.items():
        is_largest = sum(across >= width and down >= height for across, down in by_size) == 1
        if is_largest:  # any other fits inside one of these
            assert not play(phone, PackLevel.of(entry)).scene.board.camera.zoomed, entry.name


def test_every_par_is_proven():
    for level in LEVELS:
        route = solve(level, 600)
        assert route.proven and Run.of(level, route.moves).complete, level.title


def test_the_largest_level_is_on_a_side_path():
    levels = [entry.level for world, _ in side_paths(CAMPAIGN) for entry in world.entries]
    assert (100, 100, 5) in {(level.width, level.height, len(level.chests)) for level in levels}


def test_the_hoard_comes_last_and_grows():
    assert list(worlds_of(CAMPAIGN)[-1].entries) == HOARD
    assert len(HOARD[0].level.chests) < 25 and len(DRAGON.level.chests) > 200
    assert not any(has_many(entry.level) for entry in CAMPAIGN.entries if entry not in HOARD)


@pytest.mark.parametrize("entry", HOARD, ids=lambda entry: entry.level.title)
def test_a_bonus_level_is_dense_and_narrow_and_beats_plain_sweeping(entry, tmp_path):
    level, best = entry.level, solve(entry.level)
    assert is_dense(level) and len(level.chests) > 10 * level.cells.count(".")
    assert width_of(level) <= 4 and best.proven
    assert min(sweep(level, ways).steps for ways in permutations(MOVES)) > best.par
    phone = play(Desk(tmp_path, size=PHONE), PackLevel.of(entry))
    assert not phone.scene.board.camera.zoomed
