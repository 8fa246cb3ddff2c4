"""Discord, settings, the command line and background work."""
