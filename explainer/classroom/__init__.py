"""Puzzles on demand, worksheets and lessons."""
