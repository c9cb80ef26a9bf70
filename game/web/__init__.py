"""The game as a web site: its runtime, its bundles, its page, and a local server."""
