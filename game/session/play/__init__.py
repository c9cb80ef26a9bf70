"""A level in play: the game, its hints, and going through its review."""
