"""The bot with no wait for its first backup, and a quick pulse."""

from app import backups, cli, pulse


def main():
    backups.SETTLING_SECONDS, pulse.PULSE_SECONDS = 0, 0.05
    cli.main()
