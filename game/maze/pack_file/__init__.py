"""A pack as files: in a folder, a zip or a link. A page fetches this only when it is needed."""

from game.maze.pack_file.reading import find_pack_file, is_pack_file, read_pack_file

__all__ = ["find_pack_file", "is_pack_file", "read_pack_file"]
