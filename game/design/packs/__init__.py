"""A pack being designed: its outline, and the report on it."""
