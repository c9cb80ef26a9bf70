"""Treasure Maze. `game.maze` and `game.solver` are the library; see docs/library.md."""
