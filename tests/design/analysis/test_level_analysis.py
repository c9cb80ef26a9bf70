"""Best orders, idle pieces, traps, the judgement and pins. `tests/cli/test_analyse.py` compares
the command's keys with a plain search."""

from random import Random

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from game.design.analysis.findings import Trap
from game.design.analysis.judgement import CLEAR_GAP, Judgement, judge
from game.design.analysis.level_analysis import LevelAnalysis
from game.design.analysis.orders import find_orders
from game.design.analysis.pieces import pieces, without
from game.design.analysis.pinning import judge_pin, walk_pin
from game.design.analysis.traps import walked
from game.design.analysis.walks import Walks
from game.design.analysis.wording import piece_name, pin_sentence, summary, trap_sentence
from game.design.difficulty import Rater
from game.maze import Level, Run
from game.solver import Solver, Unsolvable, finish
from tests.support import slow, slow_analysis

any_levels = st.one_of(slow.levels(side=5, chests=5), slow.tiled_levels())


def analysed(*rows):
    analysis = LevelAnalysis(Solver(Level(rows)))
    finish(analysis.work_out())
    return analysis


def orders_of(*rows):
    return finish(find_orders(Solver(Level(rows))))


@pytest.mark.parametrize(
    ("rows", "line"),
    [
        (["$.@.$"], "2 best orders; no other order finishes"),
        (["$.@..$"], "One best order; the runner-up loses 1 step"),
        (["@$$$"], "One best order; no other order finishes"),
        (["@$$", "..."], "One best order; the runner-up loses 3 steps"),
        (["@" + "$" * 13], "One best order found"),
        (["$..@" + "$" * 13], "One best order found; the runner-up found loses 2 steps"),
        (["@" + "$" * 13, "." * 14], "One best order found; the runner-up found loses 3 steps"),
    ],
)
def test_passing_over_a_chest_collects_it(rows, line):
    assert summary(orders_of(*rows)) == line


def test_a_level_that_cannot_be_won_has_no_orders():
    with pytest.raises(Unsolvable):
        orders_of("@#$")


def test_twelve_chests_are_counted_exactly():
    level = Level(("$$$$", "$@$$", "$$$$", "#$##"))
    orders = orders_of(*level.rows)
    runs = [Run.of(level)]
    for _ in level.chests:  # at par, every step takes a chest
        longer = [run.then(move) for run in runs for move in "UDLR" if run.can(move)]
        runs = [run for run in longer if run.collected == run.steps]
    assert (orders.exact, orders.par, orders.best_orders) == (True, 12, len(runs))


@pytest.mark.parametrize("things", ["", "aA11~~~>"])
def test_with_many_chests_all_that_is_found_is_real(things):
    cells = list(("@" + "$" * 14 + "####" + things).ljust(56, "."))
    Random(3).shuffle(cells)
    analysis = analysed(*("".join(cells[at : at + 8]) for at in range(0, 56, 8)))
    orders = analysis.orders
    runs = [Run.of(analysis.level, moves) for moves in (*orders.routes, orders.runner_up)]
    assert not analysis.exact and not orders.exact
    assert all(run.won for run in runs) and len({tuple(run.pickups) for run in runs}) == len(runs)
    assert {run.steps for run in runs[:-1]} == {orders.par} and runs[-1].steps > orders.par
    assert analysis.unused_floor.isdisjoint(cell for run in runs[:-1] for cell in run.cells)


@settings(max_examples=40)
@given(any_levels)
def test_unused_floor_is_on_no_best_route_or_trap(level):
    assume(slow.slow_par(level) is not None)
    analysis = analysed(*level.rows)
    trapped = {cell for trap in analysis.traps for cell in Run.of(level, trap.moves).cells}
    assert analysis.unused_floor == set(level.find(".")) - slow_analysis.best_cells(level) - trapped


@settings(max_examples=30)
@given(slow.tiled_levels())
def test_a_players_moves_take_the_steps_that_were_counted(level):
    assume(slow.slow_par(level) is not None)
    rater, walks = Rater(Solver(level)), Walks(level)
    finish(rater.rate())
    for steps, legs in set(rater.playthroughs):
        run = finish(walked(level, walks, legs))
        if steps is not None:
            assert run.won and run.steps <= steps
            assert run.steps == steps or run.state.cell != legs[-1].chest


def test_a_missed_short_cut_is_a_trap_in_the_best_order():
    analysis = analysed("1.@.......$.1")
    assert analysis.orders.routes == ("LLLL",)
    assert analysis.traps == [Trap("R" * 8, 8, 40 - analysis.difficulty.reached)]


def test_pieces_and_the_level_without_each():
    level = Level(("@a~~1A", "$A>_1~"))
    assert [(piece_name(level, piece), without(level, piece).rows) for piece in pieces(level)] == [
        ("the ice", ("@a..1A", "$A>_1~")),
        ("tunnel 1", ("@a~~.A", "$A>_.~")),
        ("gate A", ("@$~~1.", "$.>_1~")),
        ("the chest", ("@a~~1A", ".A>_1~")),
        ("the current", ("@a~~1A", "$A..1~")),
        ("the ice", ("@a~~1A", "$A>_1.")),
    ]


def test_an_idle_piece_that_a_trap_uses_is_a_decoy():
    analysis = analysed("...$....", ".######.", ".<@....$", "####~###")
    assert [piece.cells for piece in analysis.idle] == [((2, 1),), ((3, 4),)]
    assert analysis.decoys == analysis.idle[:1]
    judgement = finish(judge(analysis.solver))
    assert judgement.idle_tiles == (analysis.idle[1],)
    assert (judgement.tempting_loss, judgement.trap.moves[0]) == (1, "L")


def test_the_judgement_finds_idle_tiles_and_dead_rooms():
    judgement = finish(judge(Solver(Level(("@$.$.", "#.###", "...#1", "...#1")))))
    assert judgement.best_orders == 1
    assert [piece.cells for piece in judgement.idle_tiles] == [((2, 4), (3, 4))]
    assert judgement.dead_floor == {(1, 1)} | {(r, c) for r in (2, 3) for c in range(3)}


def test_merit_is_one_best_order_and_then_a_clear_gap():
    def merit(best_orders, loss, tempted):
        return Judgement(best_orders, loss, tempted, (), frozenset()).merit

    assert merit(1, 0, 0) > merit(2, CLEAR_GAP, 30)
    assert merit(1, CLEAR_GAP, 10) > merit(1, 1, 35) > merit(1, 0, 0)
    assert merit(1, CLEAR_GAP, 10) == merit(1, 10 * CLEAR_GAP, 10)


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        (["$@..$"], "the one best order"),
        (["$@#.$", "....."], "the one best order"),
        (["$@~~$"], "tied by another order"),
        (["$..@$"], "beaten by 2 steps"),
        (["$@..$", "$...."], "broken: the chest at row 2, column 1 is new"),
        ([".@..$"], "broken: the chest at row 1, column 1 is gone"),
        (["$@."], "broken: a chest is gone"),
        (["$<.@$"], "broken: John cannot reach the chest at row 1, column 5 in its turn"),
        (["$...$@"], "broken: John has to take the chest at row 1, column 5 before its turn"),
    ],
)
def test_a_pinned_order_is_judged_after_each_edit(rows, words):
    walked = finish(walk_pin(Level(tuple(rows)), ((0, 0), (0, 4))))
    assert pin_sentence(judge_pin(walked, orders_of(*rows))) == f"Your route is {words}"


def test_an_open_room_is_unused_only_where_no_equally_short_walk_goes():
    level = Level(("@...#", "....#", "..$..", "....."))
    unused = analysed(*level.rows).unused_floor
    assert unused == {cell for cell in level.find(".") if max(cell) > 2}


def test_traps_in_words():
    assert trap_sentence(Trap("", 18, 14), 12, 40) == "14 of 40 model players lose 6 steps this way"
    assert trap_sentence(Trap("", None, 1), 12) == "1 model player gets stuck this way"
