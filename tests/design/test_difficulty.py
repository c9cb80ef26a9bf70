"""The panel of model players, and the score that comes from it."""

from heapq import heappop, heappush
from itertools import permutations

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from benchmarks.mazes import maze
from game.design import edits, survey
from game.design.difficulty import GRADES, Difficulty, Rater, assess
from game.design.players import PANEL_SIZE, Simulation, panel
from game.design.survey import NO_WAY, Survey
from game.maze import Level, State
from game.session.editor.analysis import Analysis
from game.solver import Solver, Unsolvable, finish
from tests.support import slow
from tests.support.levels import BY_TITLE
from tests.support.slow import slow_par
from tests.support.solving import rated

any_levels = st.one_of(slow.levels(chests=4), slow.tiled_levels())


def slow_walks(level, cell, chests, by_ground):
    """The (ground, steps) of the least walk to each cell that takes no key on the way."""
    least, heap = {}, [(0, 0, cell)]
    while heap:
        ground, steps, here = heappop(heap)
        if here in least:
            continue
        least[here] = ground, steps
        if here in chests and level[here] != "$":
            continue
        for way in slow.FLOW.values():
            if end := slow.ride(level.rows, here, way, chests):
                apart = abs(here[0] - end[0]) + abs(here[1] - end[1])
                heappush(heap, (ground + by_ground * apart, steps + 1, end))
    return least


def steps_of_every_order(level):
    for order in permutations(level.chests):
        total = 0
        for taken, cell in enumerate((level.john, *order[:-1])):
            walks = slow_walks(level, cell, frozenset(order[taken:]), by_ground=False)
            if order[taken] not in walks:
                break
            total += walks[order[taken]][1]
        else:
            yield total


@settings(max_examples=200)
@given(any_levels, st.data())
def test_the_ways_agree_with_a_slow_search(level, data):
    assume(level.chests and slow_par(level) is not None)
    cell = data.draw(st.sampled_from([level.john, *level.chests]))
    left = data.draw(st.frozensets(st.sampled_from(level.chests))) - {cell}
    ways = finish(Solver(level).ways(State(cell, left)))
    shortest, evident = (slow_walks(level, cell, left, by_ground) for by_ground in (False, True))
    for place, chest in enumerate(level.chests):
        if chest != cell:
            assert ways.shortest[place] == shortest.get(chest, (NO_WAY, NO_WAY))[1]
            assert (ways.ground[place], ways.evident[place]) == evident.get(chest, (NO_WAY, NO_WAY))


@settings(max_examples=80)
@given(any_levels)
def test_players_take_the_steps_of_real_orders_and_the_score_is_the_share_who_miss(level):
    par = slow_par(level)
    assume(level.chests and par is not None)
    found, possible = rated(level), set(steps_of_every_order(level))
    assert (found.par, found.proven, len(found.runs)) == (par, True, PANEL_SIZE)
    for player, steps in zip(panel(), found.runs, strict=True):
        if steps is not None:
            assert steps >= par and (steps in possible or any(player.overlooks))
        else:
            assert level.tiles
    assert found.score == 100 * sum(steps != par for steps in found.runs) // PANEL_SIZE


def test_every_score_has_one_grade():
    assert [score for scores in GRADES.values() for score in scores] == list(range(101))


@pytest.mark.parametrize(
    "rows",
    [
        ("@$",),
        ("@..",),
        ("@.$.$.$.$.$.$.$.$.$.$.$.$.$.$.$",),
        ("$..@>$",),
        ("a.@A.$",),
        ("@1#1.$",),
        ("@~~~$", "####~", "$~~~~"),
    ],
)
def test_a_level_with_nothing_to_get_wrong_is_easy_whatever_its_tiles(rows):
    assert rated(Level(rows)).grade == "easy"


def test_a_level_that_only_nearest_first_gets_wrong_is_easy():
    assert rated(Level(("$.........$.@...$",))).grade == "easy"


def test_some_players_get_stuck_and_it_is_said():
    found = rated(BY_TITLE["No Return"])
    stuck = found.runs.count(None)
    assert 1 < stuck < PANEL_SIZE and str(found).endswith(f", {stuck} get stuck")


def test_some_players_overlook_a_tunnel_that_seems_to_lead_astray():
    found = rated(Level(("1.@........$...1",)))
    assert set(found.runs) == {6, 9} and found.reached > PANEL_SIZE // 2


def test_mending_undoes_a_crossing():
    row = Survey(Solver(Level(("@...$...$...$...$",))))
    simulation, order = Simulation(panel()[0], row), [2, 1, 0, 3]
    assert finish(simulation.mend(order)) and order == [0, 1, 2, 3]
    assert not finish(simulation.mend(order))


@pytest.mark.parametrize("title", ["Knot Garden", "Whirlpool", "Coronation", "Mother Lode"])
def test_turning_or_mirroring_a_level_keeps_its_score(title):
    level = BY_TITLE[title]
    assert rated(edits.rotate(level)) == rated(edits.mirror(level)) == rated(level)


@pytest.mark.parametrize("title", ["Tulip", "Coronation", "Mother Lode", "Golden Harp"])
def test_the_editor_and_a_trial_run_in_parts_give_the_same(title):
    level = BY_TITLE[title]
    analysis, rater = Analysis(level), Rater(Solver(level))
    finish(analysis.work_out())
    assert finish(rater.rate(8)).runs == rated(level).runs[:8]
    assert analysis.difficulty == finish(rater.rate()) == rated(level)


def test_the_editor_calls_the_score_an_estimate_and_follows_an_edit(desk):
    desk.press("escape")
    desk.click("Edit a copy", "Go ahead")
    assert "Easy 5" in desk.status and "A model's estimate: 38 of 40 players" in desk.status
    desk.stroke((0, 1))
    assert "Easy 0" in desk.status and "40 of 40 players reach par" in desk.status


def test_an_unproven_score_says_so_and_can_only_rise():
    solver = Solver(BY_TITLE["The Crown"])
    finish(solver.plan(solver.start, seconds=0))
    glance = finish(assess(solver))
    finish(solver.plan(solver.start))
    assert not glance.proven and glance.score <= finish(assess(solver)).score
    assert str(Difficulty((30, 32, None, 30), par=30, bound=28)) == (
        "hard (at least 50), a model's estimate: 2 of 4 players reach the best known, 1 gets stuck"
    )


def test_an_unsolvable_level_has_no_score():
    with pytest.raises(Unsolvable):
        rated(Level(("@#$",)))


def test_the_panel_shrinks_among_very_many_chests():
    solver = Solver(maze("open", 40, 255, 1))
    finish(solver.plan(solver.start, seconds=0))
    found = finish(assess(solver))
    assert (len(found.runs), found.grade, found.proven) == (3, "expert", False)


def test_the_panel_stops_once_it_has_looked_into_too_many_sets_of_keys(monkeypatch):
    monkeypatch.setattr(survey, "MOST_WORK", 1)
    found = rated(BY_TITLE["The Gravekeeper"])
    assert len(found.runs) == 3 and min(found.runs) >= found.par == 39
