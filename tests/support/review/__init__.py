"""Checking what a review says, from its sentences alone."""
