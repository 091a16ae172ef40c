"""Geometry, positions, steps and their evidence. Imports nothing else."""
