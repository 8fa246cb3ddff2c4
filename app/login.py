"""What to tell the operator when logging in to Discord fails. No message holds the token."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord

from engine.errors import Refusal

WHERE_TO_GET_A_TOKEN = "In Discord's developer portal, open your application, choose Bot, then Reset Token."
_REMEDY = f"{WHERE_TO_GET_A_TOKEN} Give it to `solitaire setup`, or put it in .env as DISCORD_TOKEN=..."


class BadToken(Refusal):
    pass


def check_form(token: str) -> None:
    if not token:
        raise BadToken(f"DISCORD_TOKEN is not set. {_REMEDY}")
    if not re.fullmatch("[!-~]+", token):
        raise BadToken(f"DISCORD_TOKEN holds a space or another character that no token has. {_REMEDY}")


@contextmanager
def explained(token: str) -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure:
        raise BadToken(f"Discord rejected DISCORD_TOKEN. {_REMEDY}") from None
    except (
        aiohttp.ClientError,
        OSError,
        discord.HTTPException,
        discord.GatewayNotFound,
        discord.ConnectionClosed,
    ) as error:
        reason = str(error).replace(token, "<token>") or "no answer in time"
        raise Refusal(f"Cannot connect to Discord ({reason}). Check the network, and try again.") from None
