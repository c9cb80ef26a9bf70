"""Running `treasure-maze` in a folder, with text for its input and extra environment variables."""

import os
import subprocess
import sys
from contextlib import chdir
from tempfile import TemporaryFile
from unittest.mock import patch

from game.cli import main

COMMAND = [sys.executable, "-m", "game"]


def run_in_process(folder, *arguments, stdin="", **variables):
    """Returns what `subprocess.run` would. The streams are real files, as the command expects."""
    arguments = list(map(str, arguments))
    with (
        TemporaryFile("w+", encoding="utf-8") as given,
        TemporaryFile("w+", encoding="utf-8") as output,
        TemporaryFile("w+", encoding="utf-8") as errors,
    ):
        given.write(stdin)
        given.seek(0)
        with (
            chdir(folder),
            patch.dict(os.environ, variables),
            patch.multiple(sys, stdin=given, stdout=output, stderr=errors),
        ):
            try:
                status = main(arguments)
            except SystemExit as ending:  # from argparse
                status = ending.code
            sys.stdout.flush()
            sys.stderr.flush()
        output.seek(0)
        errors.seek(0)
        return subprocess.CompletedProcess(arguments, status, output.read(), errors.read())


def run_as_process(folder, *arguments, stdin="", **variables):
    """For what only a new process shows: its imports, its streams' encoding and its display."""
    command = [*COMMAND, *map(str, arguments)]
    options = {"cwd": folder, "env": os.environ | variables, "timeout": 300}
    done = subprocess.run(command, input=stdin, capture_output=True, text=True, **options)
    assert "Traceback" not in done.stderr
    return done
