"""Users' text on its way to a terminal, and back through a shell."""

import csv
import json
import re
import subprocess

import pytest

from game.maze import read_level

NAME = "\ra\x1b[2J\x9b\n\u202e"


@pytest.mark.parametrize(
    "words",
    [
        "check .",
        "check NAME.none",
        "solve NAME.maze",
        "analyse NAME.maze",
        "convert NAME.txt NAME.maze",
        "import NAME.csv out.maze",
        "import NAME.csv out.maze --layer NAME",
        "judge NAME",
    ],
)
def test_no_control_character_is_printed_raw(tmp_path, cli, words):
    (tmp_path / f"{NAME}.maze").write_text("@.$")
    (tmp_path / f"{NAME}.txt").write_text("@..$")
    (tmp_path / f"{NAME}.csv").write_text("w\x1b,w\x1b,w\x1b\nw\x1b,x,x\n")
    done = cli(*(word.replace("NAME", NAME) for word in words.split()))
    said = done.stdout + done.stderr
    assert r"a\x1b[2J\x9b" in said and said.replace("\n", "").isprintable()


def test_json_keeps_a_name_exactly(tmp_path, cli):
    (tmp_path / f"{NAME}.maze").write_text("@.$")
    assert json.loads(cli("check", "--json", ".").stdout)["level"] == f"{NAME}.maze"


@pytest.mark.parametrize(
    "wall", [*"#$%!\"'`\\|&*@~-(\u2588\u201c", "--", "w\x1b", "#000000", "U+0041"]
)
def test_the_suggested_command_has_only_what_every_shell_reads_alike(tmp_path, cli, wall):
    with (tmp_path / "my maze.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([[wall] * 5, [wall, "S", "f", "f", "o"], [wall] * 5])
    command = cli("import", "my maze.csv", "out.maze").stderr.splitlines()[-1].strip()
    assert re.fullmatch(r'(?:(?:[\w./+=-]+|"[^"$`\\%!\u201c]+")(?: |$))+', command)
    assert "#000000" not in command
    shell = subprocess.run(
        ["sh", "-c", f"printf '%s\\n' {command}"], capture_output=True, text=True
    )
    assert cli(*shell.stdout.splitlines()[1:]).returncode == 0
    assert read_level(tmp_path / "out.maze").rows == ("#####", "#@..$", "#####")
