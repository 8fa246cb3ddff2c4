"""The application's page in Discord's developer portal: what it lacks, and filling that in."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any

import discord

from app import login
from bot.client import PERMISSIONS
from engine.errors import Refusal
from render.icon import draw_icon

PATIENCE = 45  # This many seconds is more than discord.py spends on retries.
DESCRIPTION = "Solitaire with every card face up: dailies, puzzles, races and leaderboards. Try /solitaire learn."
HAS_ENDPOINT = (
    "The application has an Interactions Endpoint URL, so Discord sends every tap there and none reaches the bot. "
    "In the developer portal, empty that field under General Information."
)
NEEDS_CODE_GRANT = (
    "The application requires an OAuth2 code grant, so the invite link cannot add the bot. "
    "In the developer portal, turn off Requires OAuth2 Code Grant under Bot."
)
IS_PRIVATE = (
    "The application is private, so Discord refuses install links for it, and only its owner can use the invite link. "
    "If you want that, keep Install Link at None under Installation in the developer portal, and tick both Guild "
    "Install and User Install there. Otherwise turn on Public Bot under Bot, and run `solitaire setup` again."
)


@dataclass(frozen=True)
class Change:
    words: str
    fields: dict[str, Any]  # These are the arguments for AppInfo.edit.


async def read(token: str) -> discord.AppInfo:
    async with _application(token) as application:
        return application


async def apply(token: str, change: Change) -> None:
    async with _application(token) as application:
        try:
            await application.edit(**change.fields)
        except discord.HTTPException as error:
            raise Refusal(
                f"Discord refused it ({error}). Try again, or make it in the developer portal and add --no-portal."
            ) from None


def warnings_for(application: discord.AppInfo) -> list[str]:
    """Name the settings that get in the bot's way. Only the host can know whether something else needs them."""
    applies = {
        HAS_ENDPOINT: application.interactions_endpoint_url,
        NEEDS_CODE_GRANT: application.bot_require_code_grant,
        IS_PRIVATE: not application.bot_public,
    }
    return [warning for warning in applies if applies[warning]]


def changes_for(application: discord.AppInfo) -> list[Change]:
    changes = _installation(application) if application.bot_public else []
    if not application.description:
        changes.append(Change(f"Set the description: {DESCRIPTION}", {"description": DESCRIPTION}))
    if not application.icon:
        changes.append(Change("Set the icon: a flower.", {"icon": draw_icon()}))
    return changes


def _installation(application: discord.AppInfo) -> list[Change]:
    """Add the scopes and permissions that are missing. Discord keeps both kinds of install in one field."""
    server_scopes, permissions = _install_defaults(application.guild_integration_config)
    user_scopes, _ = _install_defaults(application.user_integration_config)
    for_servers, for_users = {"applications.commands", "bot"}, {"applications.commands"}
    if server_scopes >= for_servers and user_scopes >= for_users and permissions.is_superset(PERMISSIONS):
        return []
    fields = {
        "guild_install_scopes": sorted(server_scopes | for_servers),
        "guild_install_permissions": permissions | PERMISSIONS,
        "user_install_scopes": sorted(user_scopes | for_users),
    }
    words = (
        "Let servers install it, with the scopes applications.commands and bot and the permissions View Channel, "
        "Send Messages and Attach Files, and let users install it, with applications.commands."
    )
    return [Change(words, fields)]


def _install_defaults(config: discord.IntegrationTypeConfig | None) -> tuple[set[str], discord.Permissions]:
    if config and (defaults := config.oauth2_install_params):
        return set(defaults.scopes), defaults.permissions
    return set(), discord.Permissions.none()


@asynccontextmanager
async def _application(token: str) -> AsyncIterator[discord.AppInfo]:
    login.check_form(token)
    with login.explained(token):
        async with asyncio.timeout(PATIENCE), discord.Client(intents=discord.Intents(guilds=True)) as client:
            await client.login(token)
            assert client.application
            yield client.application
