"""Where a run lost steps, and why. See docs/solver.md."""
