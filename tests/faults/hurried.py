"""The bot with no wait for its first backup or the next try, and a quick pulse."""

from app import alerts, backups, cli, pacing, pulse


def main():
    backups.SETTLING_SECONDS, backups.LOOK_SECONDS = 0, 0.5
    pulse.PULSE_SECONDS = pacing.SHORTEST_WAIT = 0.05
    alerts.UNHEALTHY_SECONDS = 1
    cli.main()
