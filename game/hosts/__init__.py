"""The two places where the game runs. Nothing else knows which it is."""
