"""Teaches Sudoku, one proven step at a time."""
