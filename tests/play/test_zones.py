"""The time zones that a manager is offered, and those that they may type."""

import pytest

from play.server.zones import cities_ahead, city_of, find_zones, read_zone
from tests.cores import MONDAY_NOON


def test_each_place_is_offered_once_under_its_present_name():
    offered = {zone for hours in range(24) for zone in cities_ahead(hours, MONDAY_NOON)}
    cities = {city_of(zone) for zone in offered}
    assert len(cities) == len(offered)
    assert cities >= {"Faroe", "Kolkata", "Kyiv", "Nuuk", "Amsterdam", "Oslo", "Reykjavik", "UTC"}
    assert cities.isdisjoint({"Faeroe", "Calcutta", "Kiev", "Godthab", "Belfast", "NSW", "West", "Knox IN"})
    assert find_zones("atlantic/fa") == ["Atlantic/Faroe"]


@pytest.mark.parametrize(
    ("typed", "zone"),
    [
        ("Atlantic/Faeroe", "Atlantic/Faeroe"),
        ("us/eastern", "US/Eastern"),
        ("Calcutta", "Asia/Calcutta"),
        ("Istanbul", "Europe/Istanbul"),
        ("buenos aires", "America/Argentina/Buenos_Aires"),
    ],
)
def test_an_alias_can_be_typed_and_makes_no_city_ambiguous(typed, zone):
    assert read_zone(typed) == zone
