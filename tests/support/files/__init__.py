"""Levels, packs and other tools' mazes as files."""
