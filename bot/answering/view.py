import io
import secrets
from collections.abc import Sequence
from typing import Any

import discord

from bot.ui import Component, Part, Picture


class ReadyView(discord.ui.LayoutView):
    """Hands ready-made components to discord.py, which keeps no trace of a stopped view."""

    def __init__(self, parts: Sequence[Part]) -> None:
        super().__init__(timeout=None)
        self._components, self.files = ready_components(parts)
        self.stop()

    def to_components(self) -> list[dict[str, Any]]:
        return self._components

    def has_components_v2(self) -> bool:
        return True


def ready_components(parts: Sequence[Part]) -> tuple[list[Component], list[discord.File]]:
    """With each picture as a gallery, and the files that those name."""
    files: list[discord.File] = []

    def gallery(picture: Picture) -> Component:
        name = f"solitaire-{secrets.token_hex(4)}.{picture.kind}"  # clients cache a picture by its name
        files.append(discord.File(io.BytesIO(picture.content), name))
        item = {"media": {"url": f"attachment://{name}"}, "description": picture.alt}
        return {"type": discord.ComponentType.media_gallery.value, "items": [item]}

    return [gallery(part) if isinstance(part, Picture) else part for part in parts], files
