"""Draws pixels, shapes and lettering. Nothing here knows of cards or games."""
