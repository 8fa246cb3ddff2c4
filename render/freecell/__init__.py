"""Draws the FreeCell games on the sea at nightfall, under a lighthouse."""
