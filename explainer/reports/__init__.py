"""One module a command: turns its result into a document and into JSON."""
