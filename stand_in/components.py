"""Discord's limits on the components of a message."""

from collections.abc import Container, Iterator

from discord import ButtonStyle, ComponentType

from stand_in.wire import Json, Problem, Rejection

MOST_COMPONENTS, MOST_TEXT, MOST_IN_A_ROW, MOST_OPTIONS, MOST_PICTURES = 40, 4000, 5, 25, 10
UPLOAD = "attachment://"
_ROW, _BUTTON, _SELECT = ComponentType.action_row.value, ComponentType.button.value, ComponentType.select.value
_LONGEST = {"label": 80, "custom_id": 100, "placeholder": 150, "url": 512, "content": MOST_TEXT}
_LONGEST_IN_OPTION = {"label": 100, "value": 100, "description": 100}
_LONGEST_IN_PICTURE = {"description": 1024}


def walk(components: list[Json]) -> Iterator[Json]:
    for component in components:
        yield component
        if "components" in component:
            yield from walk(component["components"])
        if "accessory" in component:
            yield component["accessory"]


def pictures(components: list[Json]) -> list[Json]:
    """List a message's gallery items and thumbnails. Each has `media`, and perhaps a `description`."""
    return [item for part in walk(components) for item in part.get("items", (part,)) if "media" in item]


def text_of(components: list[Json]) -> str:
    return "\n".join(part["content"] for part in walk(components) if "content" in part)


def length_of(text: str) -> int:
    """Count the text as Discord does, in UTF-16 units."""
    return len(text.encode("utf-16-le")) // 2


def check(components: list[Json], files: Container[str], emoji: Container[str]) -> None:
    for fault in _faults(components, files, emoji):
        raise Rejection(Problem.INVALID_FORM, f"Invalid Form Body: {fault}")


def _faults(components: list[Json], files: Container[str], emoji: Container[str]) -> Iterator[str]:
    parts = list(walk(components))
    ids = [part["custom_id"] for part in parts if "custom_id" in part]
    if not 1 <= len(parts) <= MOST_COMPONENTS:
        yield f"{len(parts)} components"
    if sum(length_of(part.get("content", "")) for part in parts) > MOST_TEXT:
        yield "too much text"
    if len(ids) != len(set(ids)):
        yield "a custom_id is repeated"
    for part in parts:
        yield from _field_faults(part, _LONGEST, emoji)
        yield from _shape_faults(part)
        for option in part.get("options", ()):
            yield from _field_faults(option, _LONGEST_IN_OPTION, emoji)
    for picture in pictures(components):
        yield from _field_faults(picture, _LONGEST_IN_PICTURE, emoji)
        if (url := picture["media"]["url"]).startswith(UPLOAD) and url.removeprefix(UPLOAD) not in files:
            yield f"{url} was not uploaded"


def _field_faults(fields: Json, longest: dict[str, int], emoji: Container[str]) -> Iterator[str]:
    for name in fields.keys() & longest.keys():
        if fields[name] is not None and not 1 <= len(fields[name]) <= longest[name]:
            yield f"a {name} of {len(fields[name])} characters"
    if (symbol := fields.get("emoji")) and symbol.get("id") and str(symbol["id"]) not in emoji:
        yield f"unknown emoji {symbol['id']}"


def _shape_faults(part: Json) -> Iterator[str]:
    if part["type"] == _BUTTON:
        if not (part.get("label") or part.get("emoji")):
            yield "a button with no label or emoji"
        if ("url" in part) == ("custom_id" in part) or ("url" in part) != (part["style"] == ButtonStyle.link.value):
            yield "a link button has a url, and any other a custom_id"
    elif part["type"] == _ROW:
        buttons_only = all(child["type"] == _BUTTON for child in part["components"])
        if not 1 <= len(part["components"]) <= (MOST_IN_A_ROW if buttons_only else 1):
            yield f"a row of {len(part['components'])}"
    elif part["type"] == _SELECT:
        values = [option["value"] for option in part["options"]]
        if not 1 <= len(values) <= MOST_OPTIONS:
            yield f"{len(values)} options"
        if len(values) != len(set(values)):
            yield "an option's value is repeated"
    elif "items" in part and not 1 <= len(part["items"]) <= MOST_PICTURES:
        yield f"a gallery of {len(part['items'])}"
