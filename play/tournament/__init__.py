"""A tournament is a match of up to seven rounds, which a server schedules and which is won on points."""
