"""Puzzles: choosing one, judging an attempt, and the ladder."""
