"""An error's message as a screen shows it."""

import re

from game.maze import InputError

# A backtick inside a word, or just inside a quotation, is part of the user's own text.
BACKTICKED = re.compile(r"(?<![\w'`])`(.+?)`(?![\w`])")


def error_text(error: InputError | str) -> str:
    """The message, with quotation marks where a command prints backticks."""
    return BACKTICKED.sub(r'"\1"', str(error))
