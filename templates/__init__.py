"""Layouts, styles and scripts, and one folder of sentences and lessons a language."""

from pathlib import Path

FOLDER = Path(__file__).parent
