"""Defines bots to compare with, for the stand-in's launcher. Two hold no game, and send a picture and one button."""

import io
import os
import pkgutil
from collections.abc import Awaitable, Callable
from itertools import count

import aiosqlite
import discord

from benchmarks.usual_board import usual_board
from engine.rules.catalogue import BUFFALO_BILL
from render import board
from render.scene import Scene


def usual() -> None:
    """Pastes RGBA sprites and saves a default PNG, with one read and one write."""
    taps, connections = count(), list[aiosqlite.Connection]()

    async def picture() -> bytes:
        if not connections:
            connections.append(await aiosqlite.connect(os.environ["SOLITAIRE_DATABASE"], isolation_level=None))
            await connections[0].executescript("PRAGMA journal_mode = WAL; CREATE TABLE game AS SELECT 0 AS taps")
        await connections[0].execute_fetchall("SELECT taps FROM game")
        await connections[0].execute_fetchall("UPDATE game SET taps = taps + 1")
        return usual_board(next(taps))

    _serve(picture)


def ready() -> None:
    """Sends a board that is drawn already, which is the least that any bot can do."""
    png = draw_afresh(Scene(BUFFALO_BILL, BUFFALO_BILL.deal(1)))

    async def picture() -> bytes:
        return png

    _serve(picture)


def afresh() -> None:
    """Runs the real bot as if no picture were ever asked for twice."""
    vars(board)["draw_board"] = draw_afresh  # this must happen before the bot imports it
    pkgutil.resolve_name("app.cli:main")()


def draw_afresh(scene: Scene) -> bytes:
    return board.paint_board(scene).png()


def _serve(picture: Callable[[], Awaitable[bytes]]) -> None:
    client = discord.Client(intents=discord.Intents.none(), max_messages=None)

    @client.event
    async def on_interaction(interaction: discord.Interaction) -> None:
        file, view = discord.File(io.BytesIO(await picture()), "board.png"), discord.ui.LayoutView()
        view.add_item(discord.ui.MediaGallery(discord.MediaGalleryItem(file)))
        view.add_item(discord.ui.ActionRow(discord.ui.Button(label="Tap", custom_id="tap")))
        view.stop()
        if interaction.message:
            await interaction.response.edit_message(view=view, attachments=[file])
        else:
            await interaction.response.send_message(view=view, file=file)

    client.run(os.environ["DISCORD_TOKEN"])
