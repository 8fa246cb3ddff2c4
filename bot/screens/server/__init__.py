"""Leaderboards, shared results and the daily post."""
