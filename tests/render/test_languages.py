"""The words in pictures, in every language."""

import gc
import pickle
from dataclasses import replace
from datetime import date, timedelta
from functools import cache
from inspect import signature
from itertools import product

import pytest

from engine.results.scoring import Month
from engine.rules.catalogue import MINI_WILDFLOWER
from language import ENGLISH, offered, speaking
from render.drawing.canvas import Canvas
from render.drawing.stencils import Font, fitting, has_letter, in_lines, lettering
from render.replay import Replay
from render.stats import in_words
from tests.games import proven
from tests.language.pseudo import english_in
from tests.render.gallery import RECORD, gallery

NARROWEST = 0.65  # of their width: letters that are squeezed further run together on a phone
LETTERS = "áàâãäąæçćéèêëęíîïłńñóôõöœśúùûüÿźż"
every_language = pytest.mark.parametrize("language", offered(), ids=lambda language: language.code)


@cache
def every_cache():
    return [each for each in gc.get_objects() if type(each) is type(every_cache)]


def forget(*packages):
    for each in every_cache():
        if each.__module__.startswith(packages):
            each.cache_clear()


def drawn(language, draw):
    with speaking(language):
        return draw()


def writings(language, monkeypatch):
    """The arguments of all that is written on any picture, and that picture's name."""
    calls, write, arguments = [], Canvas.write, signature(Canvas.write)

    def spy(*given, **named):
        call = arguments.bind(*given, **named)
        call.apply_defaults()
        calls.append({"picture": name, **call.arguments})
        write(*given, **named)

    forget("language.context")
    monkeypatch.setattr(Canvas, "write", spy)
    for name, draw in gallery().items():  # noqa: B007
        drawn(language, draw)
    return calls


def misfits(calls):
    faults = {}
    for call in calls:
        text, cap, font, room, x, align = (call[key] for key in ("text", "cap", "font", "room", "x", "align"))
        width = lettering(text, fitting(text, cap, room, font) if room else cap, font).width
        to_edges = (x / align if align else 1e9, (call["self"].pixels.shape[1] - x) / (1 - align) if align < 1 else 1e9)
        most = room / NARROWEST if room else min(to_edges)
        if lacking := [letter for letter in text if not has_letter(Font.PLAIN, letter)]:
            faults[text] = f"Write “{text}” without {lacking}, which the font lacks ({call['picture']})."
        elif width > most:
            faults[text] = f"Shorten “{text}” to about {int(len(text) * most / width)} letters ({call['picture']})."
    return "\n".join(faults.values())


@every_language
def test_every_word_has_its_letters_and_fits_its_room(language, monkeypatch):
    if faults := misfits(writings(language, monkeypatch)):
        pytest.fail(f"In {language.catalogue}:\n{faults}", pytrace=False)


def test_all_words_are_translated_and_have_room_to_grow(pseudo, monkeypatch):
    calls = writings(pseudo, monkeypatch)
    assert not {word for call in calls for word in english_in(call["text"], "Mini|Solitaire|Flower|Garden")}
    assert not misfits(calls)


def test_a_word_that_is_too_long_or_cannot_be_written_is_named(monkeypatch):
    call = next(call for call in writings(ENGLISH, monkeypatch) if call["text"] == "MOVE")
    assert "Shorten “VERSCHIEBEN” to about" in misfits([call | {"text": "VERSCHIEBEN"}])
    assert "without ['動']" in misfits([call | {"text": "動"}])


@every_language
def test_the_longest_record_fits_an_alt_text(language):
    today = date(2026, 12, 28)
    months = {date(2025 + n // 12, n % 12 + 1, 1): Month(5 + n % 3 * 10) for n in range(23)}
    dailies = {date(2026, 9, 30) - timedelta(days): False for days in range(14)}
    spread = dict.fromkeys((-1, 0, 1, 3, 7, 11, 21), 100)
    with speaking(language):
        words = in_words(replace(RECORD, today=today, months=months, dailies=dailies, against_par=spread))
    assert len(words) <= 1024, f"Shorten these sentences by {len(words) - 1024} letters in all:\n{words}"


@pytest.mark.slow
def test_no_language_is_given_the_picture_of_another(pseudo):
    pictures, fresh = gallery(), {}
    for language in (pseudo, ENGLISH):
        forget("render", "language.context")
        fresh |= {(language, name): drawn(language, draw) for name, draw in pictures.items()}
    assert all(fresh[ENGLISH, name] != fresh[pseudo, name] for name in pictures)
    # A picture at a time, and then a language at a time, with each language first.
    interleaved = [(language, name) for name, language in product(pictures, (ENGLISH, pseudo))]
    for order in (interleaved, list(fresh)):
        forget("language.context")
        assert not [key for key in order if drawn(key[0], pictures[key[1]]) != fresh[key]]


def test_a_replay_takes_its_language_to_another_process(pseudo):
    with speaking(pseudo):
        job = Replay(MINI_WILDFLOWER, 1, (), proven(3))
    sent = pickle.loads(pickle.dumps(job)).run(lambda: False)
    assert sent == drawn(pseudo, gallery()["replay"]) != drawn(ENGLISH, gallery()["replay"])


def test_the_plain_font_has_every_letter():
    assert all(has_letter(Font.PLAIN, letter) for letter in f"{LETTERS}{LETTERS.upper()}ß¡¿«»„“ºª\xa0\u202f")


@pytest.mark.parametrize("font", [Font.SCRIPT, Font.WESTERN])
def test_a_line_leaves_its_font_only_for_a_letter_that_it_lacks(font):
    def look(text, font):
        return lettering(text, 20, font).cover.tolist()

    assert look("Świetnie!", font) == look("Świetnie!", Font.PLAIN)
    assert look("Génial\u202f!", font) == look("Génial !", font) != look("Génial !", Font.PLAIN)


def test_long_words_shrink_until_they_would_be_illegible_and_then_narrow():
    assert [fitting("CELLULES", 18, room) for room in (200, 88, 60, 30)] == [18, 15, 14, 14]
    assert lettering("CELLULES", 14, room=60).width == 60


def test_lines_are_even():
    assert in_lines("10 more for bronze", 2) == ["10 more", "for bronze"]
    assert in_lines("Wochensieger", 2) == ["Wochensieger"]
