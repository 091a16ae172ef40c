"""Magic squares: their own model and steps."""
