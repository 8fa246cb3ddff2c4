"""Preparing a message's components for the page: Markdown is parsed, and pictures are included."""

import mimetypes
from base64 import b64encode
from collections.abc import Mapping
from dataclasses import dataclass

from discord import ButtonStyle, ComponentType
from yarl import URL

from app.demo import markdown
from app.demo.guild import CHANNEL, CHANNEL_NAME, ROLES
from stand_in.payloads import Json

PICKED = "="  # In a control's id, this separates a picker's id from what was picked.


def data_address(content: bytes, name: str) -> str:
    return f"data:{mimetypes.guess_type(name)[0]};base64,{b64encode(content).decode()}"


@dataclass(frozen=True)
class Presenter:
    names: Mapping[str, str]  # It maps the ids of users, roles and channels to their names.
    emoji: Mapping[str, str]  # It maps each emoji's id to the address of its picture.
    files: Mapping[str, bytes]  # It maps the names of the message's files to their contents.

    def all(self, components: list[Json]) -> list[Json]:
        return [self._one(component) for component in components]

    def _one(self, part: Json) -> Json:
        match kind := ComponentType(part["type"]):
            case ComponentType.text_display:
                return {"kind": "text", "nodes": markdown.parse(part["content"], self.names, self.emoji)}
            case ComponentType.media_gallery:
                return {"kind": "gallery", "pictures": [self._picture(item) for item in part["items"]]}
            case ComponentType.action_row:
                return {"kind": "row", "children": self.all(part["components"])}
            case ComponentType.section:
                return {"kind": "section", "children": self.all([*part["components"], part["accessory"]])}
            case ComponentType.button:
                return self._button(part)
            case ComponentType.select:
                return self._select(part)
            case ComponentType.channel_select:
                return self._picker(part, "#", {CHANNEL: CHANNEL_NAME})
            case ComponentType.role_select:
                return self._picker(part, "@", ROLES)
            case _:
                return {"kind": "text", "nodes": [f"The demo cannot show a component of the kind {kind.name}."]}

    def _picture(self, item: Json) -> Json:
        name = URL(item["media"]["url"]).name
        return {"src": data_address(self.files.get(name, b""), name), "alt": item.get("description") or ""}

    def _button(self, part: Json) -> Json:
        link = part.get("url", "")
        return {
            "kind": "button",
            "label": part.get("label") or "",
            "emoji": self._emoji(part["emoji"]) if part.get("emoji") else None,
            "style": ButtonStyle(part["style"]).name,
            "disabled": part.get("disabled", False),
            "control": part.get("custom_id"),
            "href": link if link.startswith(("http://", "https://")) else None,
        }

    def _emoji(self, emoji: Json) -> markdown.Node:
        name: str = emoji.get("name") or ""
        return {"tag": "emoji", "src": self.emoji[str(emoji["id"])], "alt": name} if emoji.get("id") else name

    def _picker(self, part: Json, sign: str, names: Mapping[int, str]) -> Json:
        chosen = [int(value["id"]) for value in part.get("default_values", [])]
        options = [
            {"label": sign + name, "value": f"{part['custom_id']}{PICKED}{id}", "default": id in chosen}
            for id, name in names.items()
        ]
        return self._select(part | {"options": options})

    def _select(self, part: Json) -> Json:
        options = [
            {
                "label": " · ".join(filter(None, [option["label"], option.get("description")])),
                "control": option["value"],
                "chosen": option.get("default", False),
            }
            for option in part["options"]
        ]
        placeholder = part.get("placeholder") or "Choose"
        return {
            "kind": "select",
            "placeholder": placeholder,
            "disabled": part.get("disabled", False),
            "options": options,
        }
