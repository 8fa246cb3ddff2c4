"""Draws the garden games, such as Wildflower, in a meadow at dusk."""
