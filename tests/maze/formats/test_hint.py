"""The `hint` field, and the files that opened before there was one."""

import pytest

from game.maze import Level, Run, format_level, parse_level
from game.maze.formats import parse_unfinished, rewrite
from game.maze.links import from_link, to_fragment
from game.maze.packs import Entry, Pack

HINTED = Level(("$.@", "#.$"), "Doors", note="Two.", hint='Ask "why?", me@home; then: go')


@pytest.mark.parametrize("name", ["a.maze", "a.csv", "a.tsv"])
def test_a_file_keeps_the_hint(name):
    assert parse_level(format_level(HINTED, name), name) == HINTED


def test_a_link_a_draft_and_a_site_keep_the_hint():
    assert from_link(to_fragment(Run.of(HINTED, "L"))).run.level == HINTED
    assert parse_unfinished(format_level(HINTED)) == HINTED
    pack = Pack("moon", (Entry("a.maze", HINTED),))
    assert Pack.from_json(pack.to_json()) == pack


def test_the_judge_format_is_said_to_lose_the_hint():
    assert rewrite(HINTED, "a.txt", None).lost == ("title", "note", "hint")


@pytest.mark.parametrize(
    ("name", "text", "title", "note", "hint"),
    [
        ("a.maze", "HINT : Go left.\n$.@", "", "", "Go left."),
        ("a.maze", "hint: Go left.\nDoors\nhint: Now.\n$.@", "Doors", "", "Go left. Now."),
        (
            "a.maze",
            "Tint: blue\nmint: x\nHints: none\n$.@",
            "Tint: blue",
            "mint: x Hints: none",
            "",
        ),
        ("a.maze", "note: hint: Go left.\n$.@", "", "hint: Go left.", ""),
        ("a.csv", "Hint,Go left,,\n$,.,@", "", "", "Go left"),
        ("a.csv", "Hint,,\n$,.,@", "Hint", "", ""),
    ],
)
def test_a_heading_that_opened_before_there_were_hints_loses_no_words(
    name, text, title, note, hint
):
    assert parse_level(text, name) == Level(("$.@",), title, note=note, hint=hint)
