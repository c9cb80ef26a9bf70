"""The engines for plain levels: those of wall, floor, John and chests alone. `narrow` also serves
levels whose only tiles are tunnels, where a step may go further than one cell.

Only here may code assume of a level that a step is one cell, that a walk can be walked back, and
that the way between two cells is the same whichever chests are left.
"""
