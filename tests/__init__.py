"""The tests: `./test` runs them all."""
