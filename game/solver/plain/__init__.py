"""The engines for plain levels: those of wall, floor, John and chests alone.

Only here may code take it that a step is one cell, that it can be walked back, and that the way
between two cells is the same whichever chests are left.
"""
