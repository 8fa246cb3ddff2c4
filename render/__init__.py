"""Turns positions and results into pictures and words."""
