"""A message's parts as discord.py takes them."""

import io
import secrets
from collections.abc import Sequence
from typing import Any

import discord
from discord import ComponentType

from bot.ui import Component, Part, Picture


class PartsView(discord.ui.LayoutView):
    def __init__(self, parts: Sequence[Part]) -> None:
        super().__init__(timeout=None)
        self.files: list[discord.File] = []
        for part in parts:
            self.add_item(self._gallery(part) if isinstance(part, Picture) else _item(part))
        self.stop()  # so that discord.py keeps no trace of it

    def _gallery(self, picture: Picture) -> discord.ui.Item[Any]:
        name = f"solitaire-{secrets.token_hex(4)}.{picture.kind}"  # clients cache a picture by its name
        self.files.append(file := discord.File(io.BytesIO(picture.content), name))
        return discord.ui.MediaGallery(discord.MediaGalleryItem(file, description=picture.alt))


def _item(component: Component) -> discord.ui.Item[Any]:
    fields = dict(component)
    match kind := ComponentType(fields.pop("type")):
        case ComponentType.button:
            return discord.ui.Button(style=discord.ButtonStyle(fields.pop("style")), **fields)
        case ComponentType.action_row:
            return discord.ui.ActionRow(*map(_item, fields["components"]))
        case ComponentType.text_display:
            return discord.ui.TextDisplay(**fields)
        case ComponentType.section:
            return discord.ui.Section(*map(_item, fields["components"]), accessory=_item(fields["accessory"]))
        case ComponentType.select:
            options = [discord.SelectOption(**option) for option in fields.pop("options")]
            return discord.ui.Select(options=options, **fields)
    raise ValueError(f"{kind} cannot be sent yet.")
