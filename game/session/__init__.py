"""What a player is doing, and what is kept of it. Knows no screen, and never imports pygame."""
