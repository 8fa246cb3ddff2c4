"""A tournament's preview, scoreboard, standings and announcements."""
