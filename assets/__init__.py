"""Art and sounds, installed as `game.assets`."""
