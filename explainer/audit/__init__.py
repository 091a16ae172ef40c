"""Difficulty and defects of a collection."""
