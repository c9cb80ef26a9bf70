"""The game on screen: one loop, its scenes, the board and input. Knows no platform."""
