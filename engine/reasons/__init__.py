"""The reasons why one move was worse than another."""
