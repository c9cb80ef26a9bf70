"""Playing a level, its result, and its review."""
