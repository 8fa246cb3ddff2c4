"""A match's public card, and its buttons."""
