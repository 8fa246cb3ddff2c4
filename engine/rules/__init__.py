"""The cards, the rules of each game, and a game in play."""
