"""The campaign, a folder a world, installed as `game.levels`."""
