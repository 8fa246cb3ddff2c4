"""`solitaire setup`. Its questions are asked outside the event loop, where Ctrl-C can end them."""

import asyncio
import os
import sys
from contextlib import suppress

import discord
import typer

from app import login, portal, settings
from bot.client import PERMISSIONS
from engine.errors import Refusal


def set_up(timezone: str | None, servers: str | None, *, token_stdin: bool, edit_portal: bool, ask: bool) -> bool:
    """Return whether every change that was agreed has been made."""
    if token_stdin and ask:
        raise Refusal("--token-stdin leaves no way to answer questions, so add --yes.")
    zone = settings.find_zone(timezone, "--timezone").key if timezone else None
    listed = None if servers is None else settings.read_servers(servers, "--servers")
    given = sys.stdin.readline() if token_stdin else settings.current("DISCORD_TOKEN")
    token, application = _log_in(settings.bare_token(given), ask)
    print(f"Discord accepts the token, which is for {application.name}.")
    wanted = {"DISCORD_TOKEN": token, "SOLITAIRE_TIMEZONE": zone or _choose_zone(ask)}
    wanted["SOLITAIRE_SERVERS"] = _written(_choose_servers(ask) if listed is None else listed)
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
    is_agreed = _agreed("In Discord's developer portal", [change.words for change in changes], ask)
    made = [_make(token, change) for change in changes if is_agreed]
    for warning in portal.warnings_for(application):
        print(f"\n{warning}")
    print(f"\nAdd the bot to a server: {discord.utils.oauth_url(application.id, permissions=PERMISSIONS)}", flush=True)
    return all(made)


def _make(token: str, change: portal.Change) -> bool:
    """Each change is a request of its own, so that a refusal of one does not cost the others."""
    try:
        asyncio.run(portal.apply(token, change))
    except Refusal as refusal:
        print(f"\nThis change was not made: {change.words}\n{refusal}", file=sys.stderr)
        return False
    return True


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


def _choose_servers(ask: bool) -> frozenset[int]:
    current = settings.current("SOLITAIRE_SERVERS")
    if not ask:
        return settings.read_servers(current)
    print("\nIs the bot for your own servers, or for anyone? Kept to your own, it plays nowhere else, not even in DMs.")
    print(settings.WHERE_TO_GET_AN_ID)
    while True:
        answer = typer.prompt("Type your servers' ids, or anyone", default=current or "anyone")
        try:
            return settings.read_servers(answer, "That")
        except Refusal as refusal:
            print(refusal)


def _written(servers: frozenset[int]) -> str:
    """Keep the host's own way of writing the list, if it has not changed."""
    with suppress(Refusal):
        if settings.read_servers(current := settings.current("SOLITAIRE_SERVERS")) == servers:
            return current
    return ",".join(map(str, sorted(servers))) or "anyone"


def _agreed(place: str, changes: list[str], ask: bool) -> bool:
    if not changes:
        return False
    print(f"\n{place}:")
    for change in changes:
        print(f"- {change}")
    return not ask or typer.confirm("Make these changes?", default=True)
