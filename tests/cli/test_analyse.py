"""The `analyse` command."""

import json
from collections import Counter

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from game.design.analysis.traps import walked
from game.design.analysis.walks import Walks
from game.design.difficulty import Rater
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
    """Each player's moves are replayed by the plain rules, and the misses counted."""
    to_go, rater, walks = slow.every_left(level), Rater(Solver(level)), Walks(level)

    def outcome(moves):
        order, state = slow_analysis.replay(level, moves)
        assert to_go[state] in (0, None), "a player finishes, or is really stuck"
        return order, len(moves) if to_go[state] == 0 else None

    finish(rater.rate())
    runs = [finish(walked(level, walks, played.legs)) for played in rater.playthroughs]
    misses = Counter(miss for run in runs if (miss := outcome(run.moves))[1] != line["par"])
    traps = {outcome(trap["moves"]): trap["players"] for trap in line["traps"]}
    assert [steps for _, steps in traps] == [trap["steps"] for trap in line["traps"]]
    assert traps.items() <= misses.items()
    assert list(traps.values()) == [players for _, players in misses.most_common(3)]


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


def test_a_player_who_passes_over_the_last_chest_at_par_is_in_no_trap(analyse):
    level = Level(("..$1", "$#.A", "....", "1...", "a..@"))
    line = json.loads(analyse("\n".join(level.rows), "--json").stdout)
    check_traps(level, line)
    assert [(trap["steps"], trap["players"]) for trap in line["traps"]] == [(11, 6)]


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
