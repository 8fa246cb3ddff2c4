"""Pointing discord.py at the stand-in. It is a module of its own, so that a measured bot need not load the server."""

from discord.gateway import DiscordWebSocket
from discord.http import Route
from yarl import URL


def point_discord_py_at(port: int) -> None:
    """From now on, every client in this process talks to the stand-in on that port."""
    Route.BASE = f"http://127.0.0.1:{port}/api"
    DiscordWebSocket.DEFAULT_GATEWAY = URL(f"ws://127.0.0.1:{port}/gateway")
