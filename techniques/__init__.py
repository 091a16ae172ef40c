"""One module a family of techniques. Each finder yields the steps open in a position."""
