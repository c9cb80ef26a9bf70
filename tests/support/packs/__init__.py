"""Packs for the tests: stored, played and being made."""
