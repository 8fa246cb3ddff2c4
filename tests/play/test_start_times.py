"""A tournament's start, as people type it."""

from datetime import datetime, timedelta
from random import Random
from zoneinfo import ZoneInfo

import pytest

from engine.errors import Refusal
from language import format_day, language_for, offered, speaking, weekday_name
from play.tournament.start_times import read_start

PARIS = ZoneInfo("Europe/Paris")
MONDAY = datetime(2027, 3, 1, 13, 0, tzinfo=PARIS)


def read(typed, now=MONDAY):
    return datetime.fromtimestamp(read_start(typed, now.timestamp(), PARIS), PARIS)


@pytest.mark.parametrize(
    ("expected", "ways"),
    {
        "03-05 19:00": "Friday 19:00|fri 7pm|Friday at 7 PM|7 p.m. on Friday|friday, 19h|Friday 19.00|this Friday 19|"
        "5 March 19:00|March 5th at 7pm|2027-03-05 19:00|2027-03-05T19:00|Friday 5 March 19:00|Friday evening at 7|"
        "“Friday  19:00”|next Friday 19:00|Friday 7:00pm|<t:1804269600:F>|Friday @ 19:00|3/5 19:00|5/3 19:00|"
        "Friday 19:00 CET",
        "03-01 20:30": "20:30|today 20:30|tonight 8:30|8:30 pm|8.30pm|20h30|Monday 20:30|in 450 minutes|in 7h30|"
        "in 7 hours 30 minutes",
        "03-02 09:00": "09:00|9am|tomorrow 9 am|tomorrow morning at 9|in 20 hours|in 20h|Tue 09:00",
        "03-08 12:00": "Monday noon|Monday 12:00|Mon 12pm|8 Mar 12:00",
        "03-08 19:00": "next Monday 19:00",
        "03-08 13:00": "in a week|in 7 days",
        "03-31 23:00": "31/3 23:00|3/31 11pm|31.03.2027 23:00",
    }.items(),
)
def test_a_start_is_read_as_people_say_it(expected, ways):
    assert {way: f"{read(way):%m-%d %H:%M}" for way in ways.split("|")} == dict.fromkeys(ways.split("|"), expected)


@pytest.mark.parametrize(
    ("cause", "ways"),
    {
        "in the past": "today 09:00|yesterday 19:00|28 February 19:00|2026-03-05 19:00|last Friday 19:00|<t:5>",
        "up to 30 days": "2 April 19:00|in 5 weeks|9999-01-01 19:00|in 999999 weeks|6/7 19:00",
        "morning or the evening": "Friday 7|Friday at 7:30|7 o'clock",
        "start or the end": "Friday midnight|Friday night at 12|tonight 12:00",
        "no time of day": "Friday|tomorrow|5 March",
        "no such time": "Friday 25:00|19:75|Friday 19am",
        "is skipped": "28 March 02:30",
        "Europe/Paris": "Friday 19:00 UTC|Friday 7pm EST|Friday 19:00+02:00|30 March 19:00 CET",
        "cannot read": "soon|whenever 19:00|31 February 19:00|next|🌸",
        "too long": "x" * 101,
    }.items(),
)
def test_a_bad_start_is_refused_with_its_cause(cause, ways):
    for way in ways.split("|"):
        with pytest.raises(Refusal, match=cause):
            pytest.fail(f"{way} was read as {read(way)}")


def test_a_date_in_numbers_is_ambiguous_only_if_both_readings_are_near_enough():
    assert f"{read('8/1 19:00', datetime(2027, 1, 4, tzinfo=PARIS)):%m-%d}" == "01-08"
    with pytest.raises(Refusal, match=r"could be .*March.* or .*April"):
        read("3/4 19:00", MONDAY + timedelta(days=3))


def test_the_servers_own_zone_may_be_named():
    now, utc = MONDAY.timestamp(), ZoneInfo("UTC")
    for typed in ("19:00 UTC", "19:00utc", "7pm GMT", "today 19 UTC", "19:00 (UTC)"):
        assert read_start(typed, now, utc) == now + 7 * 3600, typed
    for typed in ("19:00 UTC+2", "19:00 UTC-5", "19:00 UTC -5", "19:00 CET"):
        with pytest.raises(Refusal, match="Leave the time zone out"):
            read_start(typed, now, utc)


def test_an_hour_that_comes_twice_is_ambiguous():
    with pytest.raises(Refusal, match="comes twice"):
        read("Sunday 02:30", datetime(2027, 10, 28, tzinfo=PARIS))


def test_now_is_the_moment_of_opening():
    assert [read_start(typed, 0, PARIS) for typed in ("", " Now ", "right now")] == [None] * 3


@pytest.mark.parametrize("language", offered(), ids=lambda language: language.code)
def test_any_coming_day_is_read_back_in_each_language(language):
    rng = Random(1)
    with speaking(language):
        for _ in range(60):
            now = MONDAY + timedelta(days=rng.randrange(365))
            ahead = rng.randrange(1, 31)
            start = (now + timedelta(days=ahead)).replace(hour=rng.randrange(4, 24), minute=rng.randrange(60))
            day = weekday_name(start) if ahead < 7 else format_day(start.date(), "MMMMd")
            assert read(f"{day} {start:%H:%M}", now) == start, day


def test_no_text_raises_anything_but_a_refusal():
    rng, words = Random(1), "friday 7 19:00 pm at in 2 hours next 31 / . - : march 2027 h 0 99999999999 ² ٣ noon"
    for _ in range(1500):
        typed = rng.choice([" ", ""]).join(rng.choices(words.split(), k=rng.randrange(1, 5)))
        try:
            start = read_start(typed, MONDAY.timestamp(), PARIS)
        except Refusal:
            continue
        assert start is None or 0 <= start - MONDAY.timestamp() < 31 * 86400, typed


@pytest.mark.parametrize("language", offered(), ids=lambda language: language.code)
def test_the_examples_can_be_typed_in_each_language(language):
    with speaking(language):
        with pytest.raises(Refusal) as refused:
            read("banana 19:00")
        starts = [f"{read(example):%d %H:%M}" for example in str(refused.value).split("`")[1::2]]
    assert starts == ["05 19:00", "02 20:30", "01 15:00"]


# Each language has a Saturday evening, the next morning, and an hour from now.
AS_PEOPLE_SAY_IT = {
    "en_GB": ("Saturday at 7 in the evening|Saturday 19:00 hrs", "tomorrow at 9 in the morning", "in an hour"),
    "es": (
        "el sábado a las 7 de la tarde|este sábado a las 19 horas|el día 6 de marzo a las 19|sábado que viene 19 hs",
        "mañana a las 9 de la mañana|mañana por la mañana a las 9",
        "en una hora|dentro de 60 minutos",
    ),
    "pt_BR": (
        "sábado às 7 da noite|no próximo sábado às 19 horas|dia 6 às 19h|sábado à noite às 7",
        "amanhã às 9 da manhã|terça-feira às 9h",
        "daqui a uma hora|em 1h",
    ),
    "fr": (
        "samedi à 19 heures|samedi prochain à 19 h 00|samedi à 7 heures du soir|le 6 mars à 19h|samedi 19 heures 00",
        "demain matin à 9h|demain à 9 heures",
        "dans une heure|dans 60 min",
    ),
    "de": (
        "am Samstag um 19 Uhr|nächsten Samstag um 7 Uhr abends|6.3. 19.00 Uhr|Sonnabend um 7 abends",
        "morgen früh um 9|morgen 9 Uhr",
        "in einer Stunde|in 1 Std.",
    ),
    "pl": (
        "w sobotę o 19|w najbliższą sobotę o godz. 19:00|6 marca o 7 wieczorem",
        "jutro o 9 rano|we wtorek o 9:00",
        "za godzinę|za 60 minut",
    ),
}


@pytest.mark.parametrize("code", AS_PEOPLE_SAY_IT)
def test_a_start_is_read_as_people_say_it_in_their_language(code):
    with speaking(next(language for language in offered() if language.code == code)):
        for ways, start in zip(AS_PEOPLE_SAY_IT[code], ("06 19:00", "02 09:00", "01 14:00"), strict=True):
            for typed in ways.split("|"):
                assert f"{read(typed):%d %H:%M}" == start, typed


@pytest.mark.parametrize(
    ("code", "times", "waits"),
    [
        ("fr", "19 heures|19heures", "dans 6 heures|dans 6 heures pile"),
        ("es-419", "19 horas|19 hrs|19 hs", "en 6 horas|en 6 hs"),
        ("pt-BR", "19 horas|19hs", "em 6 horas|daqui a 6 hs"),
        ("de", "19 Uhr", "6 Stunden"),
        ("pl", "o 19", "6 godzin"),
        ("en-GB", "19 o'clock", "6 hours"),
    ],
)
def test_hours_are_a_time_of_day_or_a_wait_as_each_language_means_them(code, times, waits):
    with speaking(language_for(code)):
        for typed in f"{times}|{waits}".split("|"):
            assert f"{read(typed):%d %H:%M}" == "01 19:00", typed
