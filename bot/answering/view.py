"""Turns a message's parts into the view and files that discord.py takes."""

import io
import secrets
from collections.abc import Sequence
from typing import Any

import discord

from bot.ui import Part, Picture


class PartsView(discord.ui.LayoutView):
    def __init__(self, parts: Sequence[Part]) -> None:
        super().__init__(timeout=None)
        self.files: list[discord.File] = []
        for part in parts:
            self.add_item(self._gallery(part) if isinstance(part, Picture) else part)
        self.stop()  # discord.py does not keep a view that is stopped.

    def _gallery(self, picture: Picture) -> discord.ui.Item[Any]:
        name = f"solitaire-{secrets.token_hex(4)}.{picture.kind}"  # Discord's apps cache a picture by its name.
        self.files.append(file := discord.File(io.BytesIO(picture.content), name))
        return discord.ui.MediaGallery(discord.MediaGalleryItem(file, description=picture.alt))
