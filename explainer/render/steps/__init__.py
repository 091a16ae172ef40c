"""How each family of steps is worded and marked."""
