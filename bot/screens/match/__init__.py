"""A match's scoreboard, and its buttons."""
