"""The `analyse` command."""

import json
from collections import Counter

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from game.design.difficulty import assess
from game.maze import Level
from game.solver import Solver, finish
from tests.support import slow, slow_analysis

MANY_CHESTS = "@$.$.$.$\n$.$.$.$.\n.$.$.$.$\n$.$.~~11\n"


@pytest.fixture
def analyse(cli, tmp_path):
    def run(text, *options):
        (tmp_path / "a.maze").write_text(text)
        return cli("analyse", "a.maze", *options)

    return run


def check_orders(level, line):
    steps = slow_analysis.orders(level)
    par = min(steps.values(), default=None)
    best = {order for order in steps if steps[order] == par}
    assert (line["par"], line["best_orders"]) == (par, len(best))
    assert line["runner_up"] == min(set(steps.values()) - {par}, default=None)
    shown = {slow_analysis.replay(level, moves)[0] for moves in line["routes"]}
    assert shown <= best and len(shown) == len(line["routes"]) == min(len(best), 10)
    assert all(len(moves) == par for moves in line["routes"])


def check_traps(level, line):
    to_go, runs = slow.every_left(level), Counter(finish(assess(Solver(level))).runs)
    for trap in line["traps"]:
        _, state = slow_analysis.replay(level, trap["moves"])
        if trap["steps"] is None:
            assert to_go[state] is None
        else:
            assert to_go[state] == 0 and len(trap["moves"]) == trap["steps"] > line["par"]
    players, missed = [trap["players"] for trap in line["traps"]], runs.total() - runs[line["par"]]
    assert len(players) <= 3 and players == sorted(players, reverse=True)
    assert sum(players) == missed or (len(players) == 3 and sum(players) < missed)


@settings(max_examples=80, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(level=st.one_of(slow.levels(side=4, chests=5), slow.tiled_levels(side=5)))
def test_every_key_agrees_with_a_plain_search(analyse, level):
    done = analyse("\n".join(level.rows), "--json", "--what-if")
    line, can_be_won = json.loads(done.stdout), slow.slow_par(level) is not None
    assert done.returncode == (0 if can_be_won else 1)
    assert (line["level"], line["proven"], line["exact"]) == ("a.maze", True, True)
    check_orders(level, line)
    rows, columns = range(level.height), range(level.width)
    assert line["what_if"] == [
        [slow_analysis.what_if(level, (r, c)) for c in columns] for r in rows
    ]
    if can_be_won:
        check_traps(level, line)
        idle = [(piece["kind"], (piece["row"] - 1, piece["column"] - 1)) for piece in line["idle"]]
        assert idle == slow_analysis.idle(level)
    else:
        assert line["idle"] == line["traps"] == []


def test_only_ten_routes_are_given(analyse):
    rows = "$.$", "$@$", "$.$"
    line = json.loads(analyse("\n".join(rows), "--json").stdout)
    check_orders(Level(rows), line)
    assert line["best_orders"] > 10 and "what_if" not in line


def test_up_to_twelve_chests_the_time_limit_changes_nothing(analyse):
    rows = "$@..$\n$.#.$\n"
    assert analyse(rows, "--what-if", "--time-limit", 0).stdout == analyse(rows, "--what-if").stdout


def test_past_twelve_chests_nothing_is_called_exact(analyse):
    line = json.loads(analyse(MANY_CHESTS, "--json", "--time-limit", 1).stdout)
    assert line["proven"] and not line["exact"] and line["routes"]
    assert {"kind": "tunnel", "row": 4, "column": 7} in line["idle"]
    assert "Idle pieces found:" in analyse(MANY_CHESTS, "--time-limit", 1).stdout


def test_a_level_that_cannot_be_won_shows_the_wall_that_would_open_it(analyse):
    done = analyse("@#$#\n", "--what-if")
    assert done.returncode == 1 and "cannot reach" in done.stderr
    assert done.stdout.splitlines()[1].split() == ["@", "#2*", "$", "#x"]


def test_a_file_that_cannot_be_read_does_not_stop_the_rest(analyse, cli):
    analyse("@$\n")
    done = cli("analyse", "nowhere.maze", "a.maze")
    assert done.returncode == 2 and "nowhere.maze" in done.stderr
    assert done.stdout.startswith("a.maze: par 1\n")
