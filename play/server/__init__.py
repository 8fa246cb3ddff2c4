"""What a server has: names, leaderboards and the daily post."""
