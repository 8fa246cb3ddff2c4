"""Positions to win for a proven target. The solver makes and judges them; nothing here loads it."""
