"""What each command prints, and its exit status."""

import json
import os
import pty
import re
import signal
import socket
import subprocess

import pytest
from PIL import Image

from benchmarks.mazes import maze
from game.maze import Level, Run, format_level, parse_level, read_level
from game.maze.formats.judge import write_judge
from tests.support.commands import COMMAND, run_as_process
from tests.support.slow import SAMPLE, SAMPLE_WORSE

CUT_OFF = Level(("@.#$", "$.#."))


@pytest.fixture(autouse=True)
def files(tmp_path):
    (tmp_path / "good.maze").write_text(format_level(SAMPLE))
    (tmp_path / "cut.maze").write_text(format_level(CUT_OFF))
    (tmp_path / "bad.maze").write_text("@.?\n.$@\n")
    (tmp_path / "two.txt").write_text(write_judge([SAMPLE, Level(("@$",))]))


def test_judge_answers_each_maze_and_stops_at_a_defect(cli):
    done = cli("judge", stdin=write_judge([SAMPLE, CUT_OFF, Level(("@.",))]) + "ignored")
    assert (done.returncode, done.stdout) == (0, "12\n-1\n0\n")
    done = cli("judge", stdin="1 2 2 1\n1 2\n2 5")
    assert (done.returncode, done.stdout) == (2, "1\n") and done.stderr.startswith("<stdin>:3:3: ")


def test_judge_starts_without_what_it_does_not_need(tmp_path):
    done = run_as_process(tmp_path, "judge", stdin="1 2 2 1", PYTHONPROFILEIMPORTTIME="1")
    assert "game.solver" in done.stderr
    assert not re.search("pygame|game.design|json", done.stderr)


def test_a_mistyped_command_lists_the_commands(cli):
    done = cli("slove", "good.maze")
    assert done.returncode == 2 and "invalid choice" in done.stderr and "solve" in done.stderr


def test_solve_gives_a_line_a_level_and_the_worst_status(cli):
    done = cli("solve", "two.txt", "cut.maze", "--json")
    assert [json.loads(line)["par"] for line in done.stdout.splitlines()] == [12, 1, None]
    assert done.returncode == 1 and "row 1, column 4" in done.stderr
    done = cli("solve", "bad.maze", "cut.maze", "good.maze")
    assert done.returncode == 2 and "good.maze: par 12" in done.stdout


@pytest.mark.parametrize("command", ["solve", "desktop", "edit", "play"])
def test_a_broken_level_gets_every_defect_and_status_2(cli, command):
    done = cli(command, "bad.maze")
    assert done.returncode == 2
    assert re.findall(r"(?m)^bad.maze:(\d:\d): ", done.stderr) == ["1:3", "2:3"]


def test_an_unsolvable_level_is_not_served(cli):
    done = cli("cut.maze", "--no-open")
    assert done.returncode == 1 and "cannot reach the chest at row 1, column 4" in done.stderr


def test_out_of_time_says_best_known(cli, tmp_path):
    (tmp_path / "many.maze").write_text(format_level(maze("open", 50, 200, 1)))
    assert "best known" in cli("solve", "many.maze", "--time-limit", 0).stdout
    assert not json.loads(cli("solve", "many.maze", "--time-limit", 0, "--json").stdout)["proven"]


def test_a_long_solve_shows_progress_and_ctrl_c_prints_the_best_so_far(tmp_path):
    (tmp_path / "many.maze").write_text(format_level(level := maze("scatter", 70, 255, 1)))
    screen, terminal = pty.openpty()
    command = [*COMMAND, "solve", tmp_path / "many.maze", "--json"]
    interruptible = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=terminal, **interruptible
    ) as process:
        os.close(terminal)
        while b"best known" not in os.read(screen, 1000):
            pass
        process.send_signal(signal.SIGINT)
        answer = json.loads(process.stdout.read())
    os.close(screen)
    assert process.returncode == 130 and Run.of(level, answer["moves"]).complete


def test_score_gives_steps_par_stars_and_waste(cli):
    answer = json.loads(cli("score", "good.maze", SAMPLE_WORSE.lower(), "--json").stdout)
    assert [answer[key] for key in ("steps", "par", "complete", "stars")] == [14, 12, True, 2]
    assert answer["wasted"] == [0] * 4 + [2] + [0] * 9
    assert "not finished, 2 chests to go" in cli("score", "good.maze", "DD").stdout
    done = cli("score", "good.maze", "DDR")
    assert done.returncode == 2 and "step 3" in done.stderr


def test_check_counts_good_and_failed_levels(cli):
    done = cli("check", ".")
    assert done.returncode == 1 and done.stdout.endswith("3 levels good, 2 failed\n")
    assert "bad.maze:1:3: unknown symbol" in done.stderr and "cut.maze: John cannot" in done.stderr
    assert cli("check", "good.maze").returncode == 0
    assert cli("check", "nowhere").returncode == 2


def test_check_as_json_has_a_line_for_every_level_and_broken_file(cli):
    done = cli("check", "--json", "good.maze", "cut.maze", "bad.maze", "two.txt")
    good, cut, bad, first, second = map(json.loads, done.stdout.splitlines())
    assert done.returncode == 1 and "bad.maze:1:3: unknown symbol" in done.stderr
    assert good == {
        "level": "good.maze",
        "par": 12,
        "proven": True,
        "difficulty": 5,
        "grade": "easy",
        "defects": [],
    }
    assert "easy (5), a model's estimate: 38 of 40" in cli("check", "good.maze").stdout
    assert first == good | {"level": "two.txt (maze 1)"} and second["par"] == 1
    for failed in cut, bad:
        assert list(failed) == list(good)
        assert failed["par"] is failed["difficulty"] is failed["grade"] is None
    assert cut["proven"] and not bad["proven"]
    (defect,) = cut["defects"]
    assert defect["line"] is None and defect["cause"].startswith("John cannot")
    assert [(each["line"], each["column"]) for each in bad["defects"]] == [(1, 3), (2, 3)]


def test_generate_gives_the_size_and_chests_asked_for_or_refuses(cli):
    level = parse_level(cli("generate", "--size", "12x8", "--chests", 5, "--seed", 1).stdout)
    assert (level.width, level.height, len(level.chests)) == (12, 8, 5)
    for size, chests in ("2x2", 4), ("300x3", 1), ("9", 1), ("9x9", 0):
        assert cli("generate", "--size", size, "--chests", chests, "--seed", 1).returncode == 2


def test_generate_lays_the_tiles_asked_for_or_says_that_it_could_not(cli):
    options = "generate", "--size", "13x13", "--chests", 5, "--seed", 1, "--tiles"
    done = cli(*options, "Gates, ICE")
    assert {"~", "a", "A"} <= parse_level(done.stdout).tiles and not done.stderr
    assert cli(*options, "ice,gates").stdout == done.stdout
    refused = cli(*options, "ice,lava")
    assert refused.returncode == 2 and "'lava' is not one of ice, currents" in refused.stderr
    cramped = cli("generate", "--size", "2x1", "--chests", 1, "--seed", 1, "--tiles", "tunnels")
    assert cramped.returncode == 0 and "no place was found for tunnels" in cramped.stderr


def test_generate_grades_as_check_does(cli, tmp_path):
    options = "--size", "21x15", "--chests", 18, "--seed", 14, "--difficulty", "easy"
    done = cli("generate", *options, "--time-limit", 60)
    (tmp_path / "new.maze").write_text(done.stdout)
    assert ", easy (" in cli("check", "new.maze").stdout
    assert len(done.stderr.splitlines()) == 1 and "dead rooms were not ruled out" in done.stderr
    missed = cli("generate", "--size", "9x9", "--chests", 1, "--seed", 1, "--difficulty", "hard")
    assert "this is easy, not hard, by a model's estimate" in missed.stderr
    wide = "--size", "30x30", "--chests", 40, "--seed", 1, "--style", "cave"
    assert "not proven" in cli("generate", *wide, "--time-limit", 0).stderr


def test_convert_round_trips_and_drops_no_maze(cli, tmp_path):
    for source, target in (
        ("good.maze", "a.tsv"),
        ("a.tsv", "b.in"),
        ("b.in", "c.maze"),
        ("two.txt", "both.in"),
        ("both.in", "d.maze"),
    ):
        assert cli("convert", source, target).returncode == 0
    assert [read_level(tmp_path / f"{name}.maze").rows for name in ("c", "d-1", "d-2")] == [
        SAMPLE.rows,
        SAMPLE.rows,
        ("@$",),
    ]
    done = cli("convert", "good.maze", "x.doc")
    assert done.returncode == 2 and "x.doc: a level file's name ends in" in done.stderr
    done = cli("convert", "good.maze", "nowhere/x.csv")
    assert done.returncode == 2 and done.stderr.startswith("nowhere/x.csv: ")


def test_render_needs_no_display(tmp_path):
    def blue(*options):
        arguments = "render", "good.maze", "out.png", *options
        done = run_as_process(tmp_path, *arguments, SDL_VIDEODRIVER="x11", DISPLAY="")
        assert done.returncode == 0
        counts = Image.open(tmp_path / "out.png").convert("RGB").getcolors(10**6)
        return sum(count for count, colour in counts if colour == (0x1F, 0x5F, 0xE0))

    assert blue() == 0 and blue("--route") > 3000


def test_a_busy_port_gets_a_message(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = cli("--no-open", "--port", taken.getsockname()[1])
    assert done.returncode == 2 and "is in use" in done.stderr
