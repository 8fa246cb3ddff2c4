"""Races, challenges and tournaments. Each is a match: rounds of fresh deals for several players."""
