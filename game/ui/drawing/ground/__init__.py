"""What lies flat on a level: the pictures of its cells, and the routes painted on them."""
