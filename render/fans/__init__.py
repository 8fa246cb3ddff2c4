"""Draws the fans games, such as Buffalo Bill, on a prairie at sundown."""
