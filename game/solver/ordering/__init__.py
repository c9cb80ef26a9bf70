"""The best order of stops, given only the steps between them. It knows nothing of mazes."""
