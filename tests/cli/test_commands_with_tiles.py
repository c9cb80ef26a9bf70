"""The commands, on levels with tiles."""

import json

import pytest

from game.cli.levels import open_pack
from game.maze import Level, read_level
from game.solver import Unsolvable, score
from game.solver.with_tiles import engine

LEVELS = {
    "every.maze": "@a.A1#\n~~>..$\n1..#..",
    "trap.maze": "$@>.$$",
    "locked.maze": "@Aa",
    "either.maze": "$<@>$",
    "plain.maze": "@.$",
}


@pytest.fixture(autouse=True)
def files(tmp_path):
    for name, text in LEVELS.items():
        (tmp_path / name).write_text(text)


@pytest.fixture
def no_memory(monkeypatch):
    monkeypatch.setattr(engine, "MOST_WAYS", 0)


def test_a_route_that_is_solved_scores_three_stars(cli):
    route = json.loads(cli("solve", "every.maze", "--json").stdout)
    assert (route["par"], route["proven"]) == (5, True)
    done = cli("score", "every.maze", route["moves"])
    assert (done.returncode, done.stdout, done.stderr) == (0, "5 steps, par 5: 3 stars\n", "")
    assert "par 5" in cli("check", "every.maze").stdout


@pytest.mark.parametrize(
    ("name", "why"), [("locked.maze", "behind its own gate"), ("either.maze", "but not both")]
)
@pytest.mark.parametrize(
    "command", [["solve"], ["check"], ["score", ""], ["render", "a.png", "--route"], ["desktop"]]
)
def test_an_unsolvable_level_says_why(cli, command, name, why):
    done = cli(command[0], name, *command[1:])
    assert done.returncode == 1 and why in done.stderr


def test_a_stuck_run_has_null_waste(cli):
    done = cli("score", "trap.maze", "RR")
    assert (done.returncode, done.stdout) == (
        0,
        "2 steps, par 5: stuck, 2 chests to go\n"
        "Step 1: going right left no way to finish.\n"
        "  Ask how you get back. The way back may be much longer than the way there, or missing, "
        "so check before you go.\n"
        "  After that move, John cannot reach chest A (row 1, column 1).\n"
        "  Go left here: you can finish in 5 steps in all.\n"
        "  The best route from before it: LRRRR\n",
    )
    review = json.loads(cli("score", "trap.maze", "RR", "--json").stdout)
    assert review["wasted"] == [None, None] and review["mistakes"][0]["cost"] is None


def test_no_verdict_is_not_a_verdict_and_stops_no_other_level(cli, no_memory):
    done = cli("solve", "trap.maze", "plain.maze", "--json")
    found = [(line["par"], line["proven"]) for line in map(json.loads, done.stdout.splitlines())]
    assert (done.returncode, found) == (3, [(None, False), (2, True)])
    assert done.stderr.startswith("trap.maze: ")
    done = cli("check", "trap.maze", "plain.maze", "locked.maze")
    assert done.returncode == 3 and done.stdout.endswith("1 level good, 1 failed, 1 undecided\n")
    assert cli("score", "trap.maze", "L").returncode == 3
    assert cli("render", "trap.maze", "a.png", "--route").returncode == 3


def test_a_run_that_wins_is_a_route_where_the_solver_finds_none(cli, no_memory):
    done = cli("score", "trap.maze", "LRLRRRR", "--json")
    review = json.loads(done.stdout)
    assert (done.returncode, review["par"], review["best"]) == (0, 5, "LRRRR")
    assert sum(review["wasted"]) == 2
    assert score(Level((LEVELS["trap.maze"],)), "LRLRRRR").par == 5


def test_the_game_opens_a_level_unless_it_is_proven_unsolvable(tmp_path, no_memory):
    assert open_pack(tmp_path / "trap.maze").read().entries
    pytest.raises(Unsolvable, open_pack, tmp_path / "locked.maze")


def test_convert_keeps_tiles_or_writes_nothing(cli, tmp_path):
    assert cli("convert", "every.maze", "every.csv").returncode == 0
    assert read_level(tmp_path / "every.csv") == read_level(tmp_path / "every.maze")
    done = cli("convert", "every.maze", "every.txt")
    assert done.returncode == 2 and "the judge format has no keys" in done.stderr
    assert not (tmp_path / "every.txt").exists()
