"""Verifies steps."""
