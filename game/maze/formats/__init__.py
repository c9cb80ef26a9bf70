"""The formats of level files: a module each, found through one table. See docs/formats.md."""

from game.maze.formats.saving import Rewritten, rewrite
from game.maze.formats.table import EXTENSIONS, format_for, format_level
from game.maze.formats.text import parse_unfinished

__all__ = ["EXTENSIONS", "Rewritten", "format_for", "format_level", "parse_unfinished", "rewrite"]
