"""Packs that are designed or played in the game. A browser fetches this when it is first used."""
