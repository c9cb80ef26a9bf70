"""The screens of the game, and the cards that float over them."""
