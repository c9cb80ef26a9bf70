"""Commands among pipes, encodings and signals."""

import errno
import io
import os
import select
import subprocess

import pytest

from benchmarks.mazes import maze
from game.cli.output import TolerantFile
from game.maze.formats.judge import write_judge
from tests.support.commands import COMMAND, run_as_process

PATIENCE = 60  # seconds, for what should happen at once


@pytest.fixture(autouse=True)
def pack(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    (tmp_path / "pack").mkdir()
    (tmp_path / "pack/a.maze").write_text("@.$")


def unread(*arguments, stdin=b""):
    """The status of a command whose output and errors go to a pipe that no one reads."""
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as pipe:
        command = [*COMMAND, *arguments]
        return subprocess.run(command, input=stdin, stdout=pipe, stderr=pipe).returncode


def test_a_broken_pipe_changes_no_verdict(tmp_path):
    assert unread("check", "pack") == unread("solve", "pack/a.maze") == 0
    (tmp_path / "pack/b.maze").write_text("@#$")
    assert unread("check", "pack") == unread("solve", "pack/a.maze", "pack/b.maze") == 1
    assert unread("solve", "pack/a.maze", "nowhere.maze") == 2


def test_judge_stops_at_a_broken_pipe_and_does_not_claim_success():
    assert unread("judge", stdin=b"1 2 2 1\n" * 3 + b"1 2 2 7\n") == 141


@pytest.mark.browser
def test_a_broken_pipe_does_not_stop_a_site(tmp_path):
    for number in range(200):  # more lines than a buffer holds
        (tmp_path / f"pack/{number}.maze").write_text("@.$")
    assert unread("site", "out", "--levels", "pack") == 0
    assert (tmp_path / "out/index.html").exists()


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        ("judge <&-", 2, "standard input is closed"),
        ("solve pack/a.maze >&-", 0, ""),
        ("solve nowhere.maze 2>&-", 2, ""),
        ("solve pack/a.maze >/dev/full", 2, "No space left"),
        ("generate --size 5x5 --chests 1 --seed $'\\xff'", 2, "not valid text"),
        ("a" * 300, 2, "invalid choice"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_odd_streams_and_arguments_get_no_traceback(words, status, message):
    shell = ["bash", "-c", f'"$@" {words}', "bash", *COMMAND]
    done = subprocess.run(shell, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (status, "")
    assert message in done.stderr and "Error" not in done.stderr


@pytest.mark.parametrize("command", ["check", "solve"])
def test_a_name_that_the_output_cannot_encode_is_escaped(tmp_path, command):
    (tmp_path / "\u8ff7.maze").write_text("@$")
    done = run_as_process(tmp_path, command, "\u8ff7.maze", PYTHONIOENCODING="cp1252")
    assert done.returncode == 0 and done.stdout.startswith("\\u8ff7.maze: ")


def test_judge_gives_each_answer_before_it_works_on_the_next(tmp_path):
    mazes = tmp_path / "mazes.txt"
    mazes.write_text("1 2 2 1\n" + write_judge([maze("scatter", 70, 255, 1)] * 20))
    with (
        mazes.open() as stdin,
        subprocess.Popen([*COMMAND, "judge"], stdin=stdin, stdout=subprocess.PIPE) as process,
    ):
        ready, _, _ = select.select([process.stdout], [], [], PATIENCE)
        process.kill()
        assert ready and process.stdout.readline() == b"1\n"


def test_judge_answers_a_program_that_sends_a_maze_and_waits():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    with subprocess.Popen([*COMMAND, "judge"], **pipes) as process:
        for question, answer in (b"1 3\n2 0 1\n", b"2\n"), (b"1 3\n2 1 -1\n", b"1\n"):
            process.stdin.write(question)
            ready, _, _ = select.select([process.stdout], [], [], PATIENCE)
            assert ready and process.stdout.readline() == answer
    assert process.returncode == 0


@pytest.mark.parametrize("command", ["desktop", "edit"])
def test_a_window_closes_at_the_first_ctrl_c(tmp_path, command):
    """The game is made to press Ctrl-C itself, once its loop is running."""
    script = f"""
import signal, sys
from game.cli import main
from game.ui.app import App

def frame(app, seconds):
    App.frame = lambda *_: None
    signal.raise_signal(signal.SIGINT)

App.frame = frame
signal.signal(signal.SIGINT, signal.default_int_handler)
sys.exit(main([{command!r}]))
"""
    environment = os.environ | {"XDG_DATA_HOME": str(tmp_path)}
    done = subprocess.run([COMMAND[0], "-c", script], env=environment, timeout=PATIENCE)
    assert done.returncode == 130


def test_einval_is_a_broken_pipe_on_windows_alone(monkeypatch):
    class ClosedPipe(io.FileIO):
        def write(self, data):
            raise OSError(errno.EINVAL, "Invalid argument")

    class Output(TolerantFile, ClosedPipe):
        pass

    with Output(os.devnull, "w") as file, pytest.raises(OSError, match="Invalid argument"):
        file.write(b"1")
    with Output(os.devnull, "w") as file, monkeypatch.context() as patch:
        patch.setattr("sys.platform", "win32")
        assert file.write(b"1") == 1 and file.dropping
