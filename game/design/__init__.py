"""Making levels: edit operations, difficulty and the generator. Never imports pygame."""
