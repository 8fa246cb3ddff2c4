"""The locales that the stand-in reports, as the real bot takes them."""

import pytest

from stand_in.payloads import Place
from stand_in.player import Player
from tests.language.pseudo import LOCALE, english_in


async def test_a_scripted_player_has_a_locale(pseudo, demo):
    exchange = await Player(demo.discord, user=demo.members[0].id, locale=LOCALE).command("help")
    assert exchange.text and not english_in(exchange.text)


@pytest.mark.parametrize(("locale", "community"), [("en-US", LOCALE), (LOCALE, None)])
async def test_only_a_community_has_a_language_for_what_is_public(pseudo, demo, locale, community):
    place = Place(community=community, name="Роза")
    race = await Player(demo.discord, place, demo.members[0].id, locale).command("race")
    assert race.text and bool(english_in(race.text)) != bool(community)
