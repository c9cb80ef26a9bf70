"""What every scene is built on, and the cards that any of them may open."""
