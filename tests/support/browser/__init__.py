"""Real browsers, and the hosts that serve them."""
