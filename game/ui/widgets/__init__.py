"""Parts that screens are made of. They know no scene, and start no work."""
