"""The commands, on levels with tiles."""

import json

import pytest

from game.cli import main, output
from game.cli.levels import open_pack
from game.maze import read_level
from game.solver import Unsolvable
from game.solver.with_tiles import engine

LEVELS = {
    "every.maze": "@a.A1#\n~~>..$\n1..#..",
    "trap.maze": "$@>.$$",
    "locked.maze": "@Aa",
    "either.maze": "$<@>$",
    "plain.maze": "@.$",
}


@pytest.fixture(autouse=True)
def run(tmp_path, monkeypatch, capsys):
    """Runs a command in this process, and gives its status, output and errors."""
    for name, text in LEVELS.items():
        (tmp_path / name).write_text(text)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(output, "set_up", lambda: None)
    return lambda *arguments: (main(list(arguments)), *capsys.readouterr())


@pytest.fixture
def no_memory(monkeypatch):
    monkeypatch.setattr(engine, "MOST_WAYS", 0)


def test_a_route_that_is_solved_scores_three_stars(run):
    route = json.loads(run("solve", "every.maze", "--json")[1])
    assert (route["par"], route["proven"]) == (5, True)
    assert run("score", "every.maze", route["moves"]) == (0, "5 steps, par 5: 3 stars\n", "")
    assert "par 5" in run("check", "every.maze")[1]


@pytest.mark.parametrize(
    ("name", "why"), [("locked.maze", "behind its own gate"), ("either.maze", "but not both")]
)
@pytest.mark.parametrize(
    "command", [["solve"], ["check"], ["score", ""], ["render", "a.png", "--route"], ["desktop"]]
)
def test_an_unsolvable_level_says_why(run, command, name, why):
    status, _, errors = run(command[0], name, *command[1:])
    assert status == 1 and why in errors


def test_a_stuck_run_has_null_waste(run):
    assert run("score", "trap.maze", "RR")[:2] == (
        0,
        "2 steps, par 5: stuck, 2 chests to go\n"
        "Step 1: going right left no way to finish.\n"
        "  John cannot reach the chest at row 1, column 1.\n"
        "  Go left here: you can finish in 5.\n"
        "  The best route from before it: LRRRR\n",
    )
    review = json.loads(run("score", "trap.maze", "RR", "--json")[1])
    assert review["wasted"] == [None, None] and review["mistakes"][0]["cost"] is None


def test_no_verdict_is_not_a_verdict_and_stops_no_other_level(run, no_memory):
    status, lines, errors = run("solve", "trap.maze", "plain.maze", "--json")
    found = [(line["par"], line["proven"]) for line in map(json.loads, lines.splitlines())]
    assert (status, found) == (3, [(None, False), (2, True)]) and errors.startswith("trap.maze: ")
    status, lines, _ = run("check", "trap.maze", "plain.maze", "locked.maze")
    assert status == 3 and lines.endswith("1 level good, 1 failed, 1 undecided\n")
    assert run("score", "trap.maze", "L")[0] == 3
    assert run("render", "trap.maze", "a.png", "--route")[0] == 3


def test_the_game_opens_a_level_unless_it_is_proven_unsolvable(tmp_path, no_memory):
    assert open_pack(tmp_path / "trap.maze").read().entries
    pytest.raises(Unsolvable, open_pack, tmp_path / "locked.maze")


def test_convert_keeps_tiles_or_writes_nothing(run, tmp_path):
    assert run("convert", "every.maze", "every.csv")[0] == 0
    assert read_level(tmp_path / "every.csv") == read_level(tmp_path / "every.maze")
    status, _, errors = run("convert", "every.maze", "every.txt")
    assert status == 2 and "the judge format has no keys" in errors
    assert not (tmp_path / "every.txt").exists()
