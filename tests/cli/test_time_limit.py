"""`--time-limit`, on a clock that moves on a little each time that it is read."""

import json
from itertools import count
from random import Random

import pytest

from benchmarks.mazes import maze, tiled_maze
from game.design import difficulty
from game.maze import Run, format_level
from game.solver import Solver, jobs, score, solve
from game.solver.review import orders, review
from tests.support import slow

TICK = 0.01
OVERRUN = 2
CROWDED = {
    "plain": maze("scatter", 30, 100, 2),
    "tiled": tiled_maze("open", 20, 30, "ice tunnels", seed=1),
}
MISTAKE = {
    "step": 5,
    "last_step": 5,
    "cost": 2,
    "kind": "order",
    "motif": "end_in_longest_dead_end",
    "cause": "taking chest A (row 1, column 1) before chest B (row 1, column 3)",
    "why": "Chest A is in the longest remaining dead end, and you walked in and out again.",
    "advice": "Take chest B next and end at chest A: you can finish in 12 steps in all.",
    "better": "UUDDLLUU",
}


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    read = count(step=TICK).__next__
    monkeypatch.setattr(jobs, "perf_counter", read)
    monkeypatch.setattr(review, "perf_counter", read)
    return read


@pytest.fixture
def scored(cli, tmp_path):
    (tmp_path / "a.maze").write_text(format_level(slow.SAMPLE))
    return lambda *options: cli("score", "a.maze", slow.SAMPLE_WORSE, "--time-limit", 0, *options)


def endless(*_):
    """A job that is too long for any limit here. It fails rather than hang a test."""
    for _ in range(10_000):
        yield
    raise AssertionError("the job was not dropped")


@pytest.mark.parametrize("kind", CROWDED)
@pytest.mark.parametrize("name", ["solve", "check", "render", "score", "analyse"])
def test_a_command_ends_soon_after_its_limit(cli, tmp_path, clock, name, kind):
    level = CROWDED[kind]
    (tmp_path / "a.maze").write_text(format_level(level))
    more = {"render": ["a.png", "--route"], "score": [slow.wander(level, Random(1), 300).moves]}
    more["analyse"] = ["--what-if"]
    began = clock()
    done = cli(name, "a.maze", *more.get(name, []), "--time-limit", 8)
    assert done.returncode == 0 and clock() - began < 8 + OVERRUN


def test_work_before_the_search_counts_once_a_route_is_known(monkeypatch, clock):
    plan = Solver.plan

    def slow_plan(solver, state, seconds):
        yield from plan(solver, state, 0)
        yield from endless()

    monkeypatch.setattr(Solver, "plan", slow_plan)
    assert solve(slow.SAMPLE, 3).par == 12 and 3 < clock() < 3 + OVERRUN


def test_a_win_is_scored_even_if_the_level_is_not_measured_in_time(monkeypatch, clock):
    monkeypatch.setattr(Solver, "_engine", endless)
    result = score(slow.SAMPLE, slow.SAMPLE_WORSE, 3)
    assert (result.best, result.proven, result.itemised) == (result.run, False, False)
    assert clock() < 3 + OVERRUN


def test_a_level_that_is_not_rated_in_time_passes_and_says_so(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(difficulty, "play", endless)
    (tmp_path / "a.maze").write_text(format_level(slow.SAMPLE))
    done = cli("check", "a.maze", "--time-limit", 1)
    assert done.returncode == 0 and "par 12, not rated within the time limit" in done.stdout
    line = json.loads(cli("check", "a.maze", "--time-limit", 1, "--json").stdout)
    assert [line[key] for key in ("par", "proven", "difficulty", "grade")] == [12, True, None, None]


def test_a_small_level_is_scored_in_full_with_no_time(scored):
    done = scored("--json")
    assert (json.loads(done.stdout)["mistakes"], done.stderr) == ([MISTAKE], "")


@pytest.mark.parametrize(
    ("module", "job", "nulls", "warning"),
    [
        (review, "_plans", {"wasted", "mistakes", "lost"}, "the review of each step"),
        (orders, "rank", {"rank", "orders", "nearest_first"}, "the comparison with other orders"),
    ],
)
def test_what_does_not_fit_is_null_and_named(scored, monkeypatch, module, job, nulls, warning):
    whole = json.loads(scored("--json").stdout)
    monkeypatch.setattr(module, job, endless)
    done = scored("--json")
    part = json.loads(done.stdout)
    assert list(part) == list(whole) and all(part[key] is None for key in nulls)
    assert Run.of(slow.SAMPLE, part["best"]).steps == part["par"] == 12
    text = scored()
    assert text.stdout.startswith("14 steps, par 12: 2 stars\n")
    assert warning in done.stderr and warning in text.stderr


def test_a_mistake_with_no_time_for_its_reason_keeps_its_cost(scored, monkeypatch):
    monkeypatch.setattr(review, "explain", endless)
    unexplained = MISTAKE | dict.fromkeys(["motif", "cause", "why", "advice", "better"])
    assert json.loads(scored("--json").stdout)["mistakes"] == [unexplained]
    done = scored()
    assert done.stdout.endswith("Step 5: the wrong order cost 2 steps.\n")
    assert "the reasons for 1 mistake" in done.stderr
