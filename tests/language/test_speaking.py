import asyncio
import pickle

import pytest

from language import ENGLISH, current, language_for, number, ordinal, per_language, speak, speaking, tr
from plumbing.background import Background
from render.wording import PLAYERS


@pytest.mark.parametrize(
    ("locale", "catalogue"),
    [
        ("es-ES", "es"),
        ("es-419", "es"),
        ("pt-BR", "pt_BR"),
        ("fr", "fr"),
        ("de-CH", "de"),
        ("pl", "pl"),
        ("de-?", "de"),
    ],
)
def test_a_locale_finds_its_catalogue(locale, catalogue):
    assert language_for(locale).catalogue.stem == catalogue


@pytest.mark.parametrize("locale", ["en-US", "en-GB", "ja", "zh-CN", "", "../de"])
def test_any_other_gets_english(locale):
    assert language_for(locale) is ENGLISH


def test_each_spanish_writes_numbers_in_its_own_way():
    written = []
    for locale in ("es-ES", "es-419"):
        with speaking(language_for(locale)):
            written.append(number(12345))
    assert written == ["12.345", "12,345"]


def test_polish_has_three_plurals():
    with speaking(language_for("pl")):
        assert [PLAYERS(count) for count in (1, 5, 12)] == ["1 gracz", "5 graczy", "12 graczy"]
        assert [plural_of_wins(count) for count in (1, 2, 5, 12, 22)] == [
            "wygrana",
            "wygrane",
            "wygranych",
            "wygranych",
            "wygrane",
        ]


def plural_of_wins(count):
    return current().translations.ngettext("{count} win", "{count} wins", count).removeprefix("{count} ")


def test_english_ordinals():
    assert [ordinal(place) for place in (1, 2, 3, 4, 11, 112, 1021)] == [
        "1st",
        "2nd",
        "3rd",
        "4th",
        "11th",
        "112th",
        "1,021st",
    ]


async def test_tasks_that_take_turns_keep_their_own_language(pseudo):
    @per_language()
    def cached():
        return tr("Hint")

    async def say(language):
        speak(language)
        await asyncio.sleep(0)
        return cached()

    first, english, again = await asyncio.gather(*map(say, [pseudo, ENGLISH, pseudo]))
    assert first == again != english == "Hint"


async def test_background_work_does_not_take_its_starters_language(pseudo):
    async def spoken():
        return current()

    async with Background() as background:
        with speaking(pseudo):
            assert await background.start("Work", spoken()) is ENGLISH


def test_a_language_reaches_the_solvers_process(pseudo):
    assert pseudo.translations and pickle.loads(pickle.dumps(pseudo)) == pseudo
