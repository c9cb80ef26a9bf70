"""The game in a window, on CPython."""
