"""Figures, documents, and one module an output format."""
