"""A game's board, and all that its buttons lead to."""
