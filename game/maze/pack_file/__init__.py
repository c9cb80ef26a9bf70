"""Reading `pack.toml`. The browser gets the result as JSON, and has neither this nor tomllib."""

from game.maze.pack_file.reading import find_pack_file, is_pack_file, read_pack_file

__all__ = ["find_pack_file", "is_pack_file", "read_pack_file"]
