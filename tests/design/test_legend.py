"""Making a level of a grid of tokens."""

import pytest

from game.design.legend import Source, completed, sketch, suggested
from game.maze import Level
from game.solver import solve


def source(*rows, usual=()):
    return Source("a.txt", tuple(map(tuple, rows)), dict(usual))


def test_named_tokens_come_before_usual_ones_and_those_before_the_rest():
    maze = source("abc", usual={"a": "#", "b": "#", "z": "$"})
    assert completed(maze, {"a": "@"}, ".") == {"a": "@", "b": "#", "c": "."}


def test_an_unfinished_legend_gives_rows_and_says_what_is_missing():
    rows, errors = sketch(source("x y", "xxx"), {"x": "#"})
    assert rows == ("#??", "###")
    assert errors == ("no tile is chosen for `(space)`, `y`", "there is no John")


@pytest.mark.parametrize(
    ("rows", "scatter", "cause"),
    [
        (["@@"], None, "there are 2 Johns"),
        (["$" * 128, "$" * 128, "@" * 1 + "." * 127], None, "256 chests; the limit is 255"),
        (["@$."], 255, "256 chests"),
        (["@.#.."], 2, "no room for 2 chests: 1 cell"),
        (["###"], 0, "no room for John"),
    ],
)
def test_what_is_no_level_is_refused(rows, scatter, cause):
    _, errors = sketch(source(*rows), {symbol: symbol for symbol in "#.@$"}, scatter)
    assert cause in "; ".join(errors)


@pytest.mark.parametrize("rows", [["..#...", "..#..."], ["@.#...", "..#..."], ["$.#...", "..#..."]])
def test_scattered_chests_are_within_johns_reach(rows):
    def scattered(seed):
        made, errors = sketch(source(*rows), {symbol: symbol for symbol in "#.@$"}, 2, str(seed))
        assert not errors
        return Level(made)

    levels = list(map(scattered, range(20)))
    for level in levels:
        assert len(level.chests) == 2 + rows[0].count("$")
        assert solve(level).proven
    assert len(set(levels)) > 1
    assert levels[3] == scattered(3)


def test_a_colour_may_be_named_roughly():
    maze = source(["#020100", "#fefefe"])
    assert maze.token_for("#FFFFFF") == "#fefefe"
    assert maze.token_for("#808080") is None


def test_a_suggestion_names_every_token():
    maze = source("XXXXXX", "XS  oX", "XXXXXX")
    assert suggested(maze, {}) == {"X": "#", " ": ".", "S": "@", "o": "$"}


def test_the_rest_does_not_cover_a_named_text_on_another_fill():
    sheet = Source("a.xlsx", (("1", "1/ff0000", "x"),))
    assert completed(sheet, {"1": "#"}, rest=".") == {"1": "#", "x": "."}
