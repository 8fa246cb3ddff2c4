"""Time zones, as people type them or pick them."""

from datetime import datetime, timedelta
from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo, available_timezones

from engine.errors import Refusal
from language import tr
from play.answers import check_length

HOUR = timedelta(hours=1)


def find_zones(typed: str) -> list[str]:
    """An alias, such as Asia/Calcutta for Asia/Kolkata, is found only if nothing else is."""
    found = [zone for folded, zone in _zones().items() if _folded(typed) in folded]
    return [zone for zone in found if zone in _main_zones()] or found


def read_zone(typed: str) -> str:
    """Find a zone by its whole name, or by a part that no other zone's name has."""
    check_length(typed)
    if zone := _zones().get(_folded(typed)):
        return zone
    if len(found := find_zones(typed)) != 1:
        raise Refusal(tr("I do not know that time zone. Type a large city, and pick one such as `Europe/Paris`."))
    return found[0]


def hours_ahead(local: datetime) -> set[int]:
    """Return how many hours the time is ahead of UTC, from 0 to 23. A time between two whole hours has both."""
    offset = local.utcoffset() or timedelta()
    return {offset // HOUR % 24, -(-offset // HOUR) % 24}


def cities_ahead(hours: int, now: float) -> dict[str, datetime]:
    """Map each zone that is so many hours ahead of UTC to its time now. It is slow, since it reads every zone."""
    times = {zone: datetime.fromtimestamp(now, ZoneInfo(zone)) for zone in sorted(_main_zones(), key=city_of)}
    return {zone: local for zone, local in times.items() if hours in hours_ahead(local)}


def city_of(zone: str) -> str:
    return zone.rpartition("/")[2].replace("_", " ")


def _folded(name: str) -> str:
    return name.strip().casefold().replace("_", " ")


@cache
def _zones() -> dict[str, str]:
    """Map each zone's folded name to its real one. Etc/GMT+2 and its like are left out: their signs are backwards."""
    zones = sorted(available_timezones() - {"localtime", "Factory"})
    return {_folded(zone): zone for zone in zones if not zone.startswith("Etc/GMT")}


@cache
def _main_zones() -> set[str]:
    """Return UTC and each country's zones outside Antarctica, under their present names."""
    table = (files("tzdata") / "zoneinfo" / "zone.tab").read_text(encoding="utf-8")
    zones = (row.split("\t")[2] for row in table.splitlines() if not row.startswith("#"))
    return {"UTC", *(zone for zone in zones if not zone.startswith("Antarctica/"))}
