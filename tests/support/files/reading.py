"""Reading a level that is written on one line."""

import pytest

from game.maze import LevelError, parse_level


def read(name, lines):
    """The level in a file that has `/` between its lines."""
    return parse_level(lines.replace("/", "\n"), name)


def message(name, content):
    """The one line that a file is refused with, less the file's name."""
    with pytest.raises(LevelError) as error:
        parse_level(content.replace("/", "\n") if isinstance(content, str) else content, name)
    [line] = str(error.value).splitlines()
    return line.removeprefix(f"{name}:")
