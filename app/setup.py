"""`solitaire setup`. Its questions are asked outside the event loop, where Ctrl-C can end them."""

import asyncio
import os
import sys

import discord
import typer

from app import login, portal, settings
from bot.client import PERMISSIONS
from engine.errors import Refusal


def set_up(timezone: str | None, *, token_stdin: bool, edit_portal: bool, ask: bool) -> None:
    if token_stdin and ask:
        raise Refusal("--token-stdin leaves no way to answer questions, so add --yes.")
    zone = settings.find_zone(timezone, "--timezone").key if timezone else None
    given = sys.stdin.readline() if token_stdin else settings.current("DISCORD_TOKEN")
    token, application = _log_in(settings.bare_token(given), ask)
    print(f"Discord accepts the token, which is for {application.name}.")
    wanted = {"DISCORD_TOKEN": token, "SOLITAIRE_TIMEZONE": zone or _choose_zone(ask)}
    # A setting that .env already gives, perhaps through a variable, is left as it is.
    values = {name: value for name, value in wanted.items() if not settings.is_saved(name, value)}

    lines = [f"Set {name}." if value == token else f"Set {name} to {value}." for name, value in values.items()]
    if settings.is_exposed():
        lines.append("Let only its owner read it.")
    if _agreed(f"In {settings.ENV_FILE.absolute()}", lines, ask):
        settings.save(values)
    elif values:
        raise Refusal("Nothing was changed.")
    for name in values.keys() & os.environ.keys():
        if os.environ[name] not in ("", values[name]):
            print(f"The environment has another {name}, which comes before the one in .env. Unset it.")

    changes = portal.changes_for(application) if edit_portal else []
    if _agreed("In Discord's developer portal", [change.words for change in changes], ask):
        asyncio.run(portal.apply(token, changes))
    print(f"\nAdd the bot to a server: {discord.utils.oauth_url(application.id, permissions=PERMISSIONS)}", flush=True)


def _log_in(token: str, ask: bool) -> tuple[str, discord.AppInfo]:
    while True:
        try:
            return token, asyncio.run(portal.read(token))
        except login.BadToken:
            if not ask:
                raise
        if token:
            print("Discord does not accept that token.")
        print(login.WHERE_TO_GET_A_TOKEN)
        token = settings.bare_token(typer.prompt("Paste the token (it will not be shown)", hide_input=True))


def _choose_zone(ask: bool) -> str:
    current = settings.current("SOLITAIRE_TIMEZONE") or "UTC"
    if not ask:
        return settings.find_zone(current).key
    while True:
        answer = typer.prompt("The dailies change at midnight. In which time zone?", default=current)
        try:
            return settings.find_zone(answer.strip(), "That").key
        except Refusal as refusal:
            print(refusal)


def _agreed(place: str, changes: list[str], ask: bool) -> bool:
    if not changes:
        return False
    print(f"\n{place}:")
    for change in changes:
        print(f"- {change}")
    return not ask or typer.confirm("Make these changes?", default=True)
