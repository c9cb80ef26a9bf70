"""Selecting, pasting, symmetry, resizing and a draft's marks, with no screen."""

import json
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.design.drawing.rectangle import Edge, Rectangle
from game.design.drawing.symmetry import Symmetry
from game.design.edits import Turn
from game.maze import Level, flaws
from game.maze.flaws import FlawKind
from game.maze.tiles import TileKind
from game.session.editor.editing import Editing, Tool
from game.session.editor.strokes import Shape
from game.session.store.exports import export, import_records
from tests.support.memory import Memory
from tests.support.slow import tiled_levels


def editor(grid, storage=None):
    session = (storage or Memory()).tab()
    return Editing(session, session.drafts.of(Level(tuple(grid.split()))))


def grid_of(editing):
    return " ".join(editing.level.rows)


def drag(editing, start, *cells):
    editing.begin_stroke(start)
    for cell in cells:
        editing.move_cursor(cell)
    editing.end_stroke()


def select(editing, corner, opposite):
    editing.choose(Tool.SELECT)
    editing.deselect()
    drag(editing, corner, opposite)


def paste(editing, cell, text=""):
    editing.move_cursor(cell)
    editing.paste(text)


# The selection.


def test_a_drag_inside_the_selection_previews_a_move_that_is_one_undo():
    editing = editor("@a.A1 ....1")
    select(editing, (0, 0), (0, 1))
    editing.begin_stroke((0, 1))
    editing.move_cursor((0, 4))
    editing.move_cursor((1, 2))
    assert (grid_of(editing), editing.selection) == ("...A1 .@a.1", Rectangle(1, 1, 1, 2))
    assert not editing.draft.past
    editing.end_stroke()
    assert editing.draft.level == editing.level and len(editing.draft.past) == 1


def test_a_moved_piece_gives_back_what_it_passes_over():
    editing = editor("#a1@. A.1..")
    select(editing, (0, 0), (0, 0))
    seen = []
    for _ in range(5):
        editing.move_selection("R")
        seen.append(grid_of(editing))
    assert seen == [".#1@. ..1..", ".a#@. A....", ".a1@. A.1..", ".a1@# A.1..", ".a1@# A.1.."]


def test_the_keyboard_selects_and_moves():
    editing = editor("@$.. ....")
    editing.choose(Tool.SELECT)
    for cell in (0, 1), (0, 2), (0, 1):
        editing.paint_to(cell)
    editing.press()
    editing.move_cursor((1, 3))
    editing.press()
    assert grid_of(editing) == ".... ..@$"
    drag(editing, (0, 0))
    assert editing.selection is None


@pytest.mark.parametrize(
    ("last", "result"),
    [(5, "@aA11>.bB22>"), (1, "@aA11>.$...."), (3, "@aA11>.bB...")],
)
def test_a_paste_has_fresh_pairs_and_no_halves(last, result):
    editing = editor("@aA11>......")
    select(editing, (0, 0), (0, last))
    assert editing.copy() == "@aA11>"[: last + 1]
    paste(editing, (0, 6))
    assert grid_of(editing) == result


def test_a_paste_straight_after_its_cut_is_a_move():
    editing = editor("@a1A1...")
    select(editing, (0, 0), (0, 2))
    editing.cut()
    assert grid_of(editing) == "@......."
    paste(editing, (0, 5))
    assert grid_of(editing) == "...A1@a1"


def test_deleting_a_gate_leaves_a_chest_and_deleting_a_paste_what_it_covered():
    editing = editor("@aA#")
    select(editing, (0, 2), (0, 2))
    editing.delete_selection()
    paste(editing, (0, 2), "~~")
    assert grid_of(editing) == "@$~~"
    editing.delete_selection()
    assert grid_of(editing) == "@$.#"


@pytest.mark.parametrize("text", ["", "hello", "Dear John,\nit is over."])
def test_a_copy_reaches_another_draft_after_a_reload_and_grows_it(storage, text):
    first = editor("aA# $.@", storage)
    first.select_all()
    first.copy()
    second = editor("@.", storage)
    second.paste(text)
    assert grid_of(second) == "aA# $.@"
    second.turn()
    assert grid_of(second) == "$a .A @#"


@pytest.mark.parametrize(
    ("grid", "text", "notice"),
    [
        ("..@" + "0123456789" * 2, "1\n1", "at most 10 pairs of tunnels"),
        ("..@" + "".join(c + c.upper() for c in "abcdefghijklmnopqrstuvwxyz"), "a\nA", "26 keys"),
        (".@ " + "$$ " * 127 + "$.", "$", "at most 255 chests"),
        (".. .. @.", ">_\n^<", "never ends"),
        (".@", "", "nothing to paste"),
    ],
)
def test_a_refused_paste_says_why_and_changes_nothing(grid, text, notice):
    editing = editor(grid)
    paste(editing, (0, 0), text)
    assert notice in editing.session.notices[-1]
    assert grid_of(editing) == grid and not editing.draft.past and editing.selection is None


def test_a_selection_turns_about_its_middle_with_its_currents_and_locks():
    editing = editor("@#. $>~ .#.")
    editing.choose(Tool.LOCK)
    drag(editing, (1, 0))
    select(editing, (1, 0), (1, 2))
    editing.turn()
    assert (grid_of(editing), editing.locks) == ("@$. ._. .~.", {(0, 1)})
    editing.flip()
    assert grid_of(editing) == "@~. .^. .$."
    editing.turn()
    assert (grid_of(editing), editing.locks) == ("@#. $>~ .#.", {(1, 0)})


def test_a_selection_that_would_not_fit_is_not_turned():
    editing = editor("@$#.")
    select(editing, (0, 0), (0, 1))
    editing.turn()
    assert grid_of(editing) == "@$#." and "too small" in editing.session.notices[-1]


@pytest.mark.parametrize("corners", [((0, 0), (0, 3)), ((0, 4), (4, 4)), ((3, 0), (4, 4))])
def test_four_turns_at_an_edge_bring_everything_back(corners):
    grid = "a#$.~ A...$ ..@.. 1...# $#.1."
    editing = editor(grid)
    select(editing, *corners)
    for _ in range(4):
        editing.turn()
    assert (grid_of(editing), editing.selection) == (grid, Rectangle.around(*corners))


@pytest.mark.parametrize("at_cursor", [True, False])
def test_a_paste_lands_clear_of_its_original_and_of_other_pieces(at_cursor):
    editing = editor("#$.$...@")
    select(editing, (0, 0), (0, 1))
    editing.copy()
    editing.paste(at_cursor=at_cursor)
    assert grid_of(editing) == "#$.$#$.@" and "drag it" in editing.session.notices[-1]


@pytest.mark.parametrize(
    ("edit", "notice"),
    [
        (
            lambda editing: (editing.copy(), paste(editing, (1, 0))),
            "Pasted: drag it into place. Key A became a chest, since its gate was not copied.",
        ),
        (
            lambda editing: paste(editing, (0, 2), "1\n1"),
            "Pasted: drag it into place. The copy of tunnel 1 is tunnel 2.",
        ),
        (Editing.delete_selection, "Gate A became floor, since its key was deleted."),
        (
            lambda editing: editing.move_selection("R"),
            "Gate A was covered. Key A became a chest, since its gate was covered.",
        ),
        (
            lambda editing: resize_by_drag(editing, Edge.RIGHT, -2),
            "1 chest and an end of tunnel 1 were cut off."
            " An end of tunnel 1 became floor, since its twin was cut off.",
        ),
        (
            lambda editing: editing.move_edge(Edge.BOTTOM, -1),
            "An end of tunnel 1 was cut off."
            " An end of tunnel 1 became floor, since its twin was cut off."
            " John moved to row 1, column 4.",
        ),
        (
            lambda editing: (editing.choose(TileKind.WALL), drag(editing, (0, 0))),
            "Gate A became floor, since its key was erased.",
        ),
    ],
)
def test_a_side_effect_is_told_exactly(edit, notice):
    editing = editor("aA.1$1 ...@..")
    select(editing, (0, 0), (0, 0))
    edit(editing)
    assert editing.session.notices[-1] == notice


def test_the_pin_follows_chests_that_are_moved_or_turned():
    editing = editor("@$$. ....")
    editing.set_pin("RR")
    select(editing, (0, 1), (0, 2))
    editing.mirror()
    editing.move_selection("D")
    assert editing.draft.pin == ((1, 2), (1, 1))
    editing.choose(TileKind.CHEST)
    drag(editing, (1, 2), (1, 3), (0, 3))
    assert editing.draft.pin == ((0, 3), (1, 1))


# Symmetry.


@pytest.mark.parametrize(
    ("brush", "cells", "result"),
    [
        (TileKind.WALL, [(0, 0), (0, 1)], "##.## ..@.. ##.##"),
        (TileKind.CURRENT, [(0, 0), (0, 1)], ">>.<< ..@.. >>.<<"),
        (TileKind.CURRENT, [(0, 0)], ">...< ..@.. >...<"),
        (TileKind.KEY, [(0, 0)], "a...$ ..@.. $...$"),
        (TileKind.TUNNEL, [(0, 0)], "1...1 ..@.. 2...2"),
        (TileKind.TUNNEL, [(0, 2)], "..1.. ..@.. ..1.."),
        (TileKind.JOHN, [(0, 0)], "@.... ..... ....."),
    ],
)
def test_each_brush_draws_with_both_mirrors(brush, cells, result):
    editing = editor("..... ..@.. .....")
    editing.symmetry = Symmetry.BOTH
    editing.choose(brush)
    drag(editing, *cells)
    assert grid_of(editing) == result


def test_mirrored_tiles_move_and_are_erased_together():
    editing = editor("1.@.1")
    editing.symmetry = Symmetry.LEFT_RIGHT
    editing.choose(TileKind.TUNNEL)
    drag(editing, (0, 0), (0, 1))
    assert grid_of(editing) == ".1@1."
    drag(editing, (0, 1))
    assert grid_of(editing) == "..@.."


# The whole level, and its marks.


def marked(storage=None):
    editing = editor("#### #@.# ##$#", storage)
    editing.set_pin("RD")
    editing.set_look("mine")
    editing.choose(Tool.LOCK)
    drag(editing, (2, 2))
    return editing


@pytest.mark.parametrize(
    "command",
    [
        Editing.turn,
        Editing.mirror,
        Editing.flip,
        Editing.crop,
        lambda editing: (editing.select_all(), editing.turn()),
        lambda editing: editing.move_edge(Edge.TOP, 2),
        lambda editing: editing.move_edge(Edge.LEFT, -1),
    ],
)
def test_the_pin_and_locks_follow_the_whole_level(command):
    editing = marked()
    before = editing.level
    command(editing)
    assert editing.level != before and editing.locks == set(editing.level.chests)
    assert editing.draft.pin == editing.level.chests


def test_dragging_an_edge_in_and_out_again_loses_nothing_and_is_one_undo():
    editing = editor("a@A")
    editing.begin_resize(Edge.LEFT)
    editing.drag_edge(-9)
    assert grid_of(editing) == "@"
    editing.drag_edge(2)
    assert editing.frame == Rectangle(0, -2, 1, 5)
    editing.end_stroke()
    assert grid_of(editing) == "..a@A" and len(editing.draft.past) == 1


def test_marks_reach_another_tab_and_an_export(storage):
    editing = marked(storage)
    other = storage.tab().drafts.open()
    editing.set_look("crypt")
    other.sync()
    elsewhere = Memory().tab()
    import_records(elsewhere.records, export(editing.session.records))
    assert other.blueprint == elsewhere.drafts.open().blueprint == editing.draft.blueprint
    editing.set_pin(None)
    import_records(elsewhere.records, export(editing.session.records))
    assert len(elsewhere.drafts.listed()) == 2


def test_a_draft_from_before_marks_keeps_its_history(storage):
    record = {"version": 1, "level": "@.$\n", "past": ["4 1 #"]}
    storage.set("draft/old", json.dumps(record))
    draft = storage.tab().drafts.open()
    draft.revise(replace(draft.blueprint, pin=((0, 2),)))
    draft.undo()
    draft.undo()
    assert (draft.level.rows, draft.pin) == (("@#$",), None)


def test_damaged_marks_do_not_lose_the_level(storage):
    record = {"version": 1, "level": "@.$\n", "pin": "x", "locks": "?", "look": "none"}
    storage.set("draft/odd", json.dumps(record))
    draft = storage.tab().drafts.open()
    assert (draft.level.rows, draft.pin, draft.locks, draft.look) == (("@.$",), None, set(), None)


# Any sequence of operations.


def resize_by_drag(editing, edge, outward):
    editing.begin_resize(edge)
    editing.drag_edge(-outward)
    editing.drag_edge(outward)
    editing.end_stroke()


def move_by_drag(editing, cell):
    if area := editing.selection:
        drag(editing, (area.top, area.left), cell)


def draw(editing, choice, shape, symmetry, start, end):
    editing.shape, editing.symmetry = shape, symmetry
    editing.choose(choice)
    drag(editing, start, end)


def call(function, *arguments):
    return st.tuples(st.just(function), *arguments)


def one_of(choices):
    return st.sampled_from(list(choices))


CELLS = st.tuples(st.integers(0, 5), st.integers(0, 5))
STROKE = one_of(Shape), one_of(Symmetry), CELLS, CELLS
ON_SELECTION = st.one_of(
    call(move_by_drag, CELLS),
    call(Editing.move_selection, one_of("UDLR")),
    call(Editing.turn, one_of(Turn)),
    call(paste, CELLS, one_of(["", "", "aA1\n1>@", "aa@@\n111B"])),
    st.tuples(one_of([Editing.copy, Editing.cut, Editing.delete_selection])),
)
ON_LEVEL = st.one_of(
    st.tuples(one_of([Editing.select_all, Editing.deselect, Editing.crop])),
    call(resize_by_drag, one_of(Edge), st.integers(-3, 3)),
    call(draw, st.just(Tool.LOCK), *STROKE),
    call(Editing.set_pin, one_of([None, "RRD"])),
    call(Editing.set_look, one_of([None, "mine"])),
)
ROUNDS = st.tuples(call(select, CELLS, CELLS) | ON_LEVEL, st.lists(ON_SELECTION, max_size=4))


@settings(max_examples=120, deadline=None, derandomize=True)
@given(tiled_levels(), st.lists(ROUNDS, min_size=2, max_size=5))
def test_any_operations_keep_a_level_sound_and_are_undone_exactly(level, rounds):
    storage = Memory()
    editing = editor(" ".join(level.rows), storage)
    seen = [editing.draft.blueprint]
    for first, others in rounds:
        for operation, *arguments in first, *others:
            operation(editing, *arguments)
            assert not flaws(editing.level) and not editing.stroking
            selected = editing.selection.cells if editing.selection else []
            assert all(
                cell in editing.level for cell in [editing.cursor, *editing.locks, *selected]
            )
            if editing.draft.blueprint != seen[-1]:
                seen.append(editing.draft.blueprint)
    reloaded = storage.tab().drafts.open()
    assert reloaded.blueprint == seen[-1] and len(reloaded.past) == len(seen) - 1
    for travel, expected in (reloaded.undo, seen[-2::-1]), (reloaded.redo, seen[1:]):
        for blueprint in expected:
            travel()
            assert reloaded.blueprint == blueprint


@settings(max_examples=80, deadline=None, derandomize=True)
@given(tiled_levels(), st.lists(st.tuples(one_of(TileKind), *STROKE), min_size=1, max_size=5))
def test_mirrored_strokes_never_make_a_second_key_or_a_third_tunnel(level, strokes):
    editing = editor(" ".join(level.rows))
    for stroke in strokes:
        draw(editing, *stroke)
        kinds = {flaw.kind for flaw in flaws(editing.level)}
        assert not kinds & {FlawKind.SECOND_KEY, FlawKind.THIRD_TUNNEL}
    while editing.draft.past:
        editing.undo()
    assert editing.level.rows == level.rows
