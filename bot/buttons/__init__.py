"""Button ids, and the way from one to its handler."""
