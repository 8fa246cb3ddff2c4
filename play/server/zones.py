"""Time zones as people type them."""

from functools import cache
from zoneinfo import available_timezones

from engine.errors import Refusal
from language import tr
from play.answers import check_length


def find_zones(typed: str) -> list[str]:
    return [zone for folded, zone in _zones().items() if _folded(typed) in folded]


def read_zone(typed: str) -> str:
    """By its whole name, or by a part that no other has."""
    check_length(typed)
    if zone := _zones().get(_folded(typed)):
        return zone
    if len(found := find_zones(typed)) != 1:
        raise Refusal(tr("I do not know that time zone. Type a large city, and pick one such as `Europe/Paris`."))
    return found[0]


def _folded(name: str) -> str:
    return name.strip().casefold().replace("_", " ")


@cache
def _zones() -> dict[str, str]:
    """Without offsets such as Etc/GMT+2, which is two hours behind, and not ahead as people mean it."""
    zones = sorted(available_timezones() - {"localtime", "Factory"})
    return {_folded(zone): zone for zone in zones if not zone.startswith("Etc/GMT")}
