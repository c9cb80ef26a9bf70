"""The formats of level files: a module each, found through one table. See docs/formats.md."""

from game.maze.formats.foreign import FOREIGN_FORMATS, Foreign, foreign_format, is_workbook
from game.maze.formats.saving import Rewritten, rewrite
from game.maze.formats.table import (
    EXTENSIONS,
    Format,
    format_for,
    format_level,
    named_format,
    parse_level,
    parse_levels,
)
from game.maze.formats.text import parse_unfinished

__all__ = [
    "EXTENSIONS",
    "FOREIGN_FORMATS",
    "Foreign",
    "Format",
    "Rewritten",
    "foreign_format",
    "format_for",
    "format_level",
    "is_workbook",
    "named_format",
    "parse_level",
    "parse_levels",
    "parse_unfinished",
    "rewrite",
]
