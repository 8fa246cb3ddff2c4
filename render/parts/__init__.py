"""Holds the parts of a board that every family shares."""
