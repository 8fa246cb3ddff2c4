"""Moves as people type them, and the reasons why a typed move cannot be played."""
