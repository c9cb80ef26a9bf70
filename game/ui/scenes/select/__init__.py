"""Choosing what to play: the level select, the calendar, the menus and the celebrations."""
