"""Races and challenges: one fresh deal for several players."""
