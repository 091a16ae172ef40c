"""The ladder, the engine, the solution counter and what is built on them."""
