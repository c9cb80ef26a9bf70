"""The map of the worlds: where things go, the land round them, and its painting."""
