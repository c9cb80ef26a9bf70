"""The patches of a draft's history."""

from dataclasses import replace
from itertools import permutations

from game.design.drawing.blueprint import Blueprint
from game.maze import Level
from game.session.store.draft_history import patch_from, patched

DOORS = Level(("$.@", "#.$"), "Doors", "Ann", "Two.")


def test_a_patch_restores_any_hint_with_or_without_a_note_or_marks():
    levels = DOORS, replace(DOORS, hint="Go\tleft."), replace(DOORS, note="", hint="Two.")
    blueprints = [Blueprint(level, pin) for level in levels for pin in (None, ((0, 1), (-1, 2)))]
    for before, after in permutations(blueprints, 2):
        assert patched(before, patch_from(before, after)) == after


def test_a_patch_stored_before_there_were_hints_still_fits():
    assert patched(Blueprint(DOORS), "16 5 #").level == replace(DOORS, rows=("$#@", "#.$"))
