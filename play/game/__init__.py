"""One game: starting it, its turns, advice, and looking back at it."""
