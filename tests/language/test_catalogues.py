"""Each catalogue against the source. A failure lists what a translator should mend."""

import ast
import dataclasses
import re
from collections import Counter
from functools import cache
from string import Formatter

import pytest
from babel.messages.pofile import read_po

import play.modes  # noqa: F401 - it declares the modes' notices
from bot.screens.game.packing import GAP, ROW_WIDTH, button_width
from engine.rules.catalogue import GAMES
from language import ENGLISH, Phrase, Plural, offered, speaking, tr
from language.update import MARKERS, PACKAGES, ROOT, extracted
from play.notices import WithFields
from play.offers import Act
from play.puzzle import notices as puzzle
from render.lesson import STEPS, first_words
from render.notices import LABELS

LONGEST_LINE, FIELD = 42, "1234567"
# Discord's limits, by what is given the words.
LIMITS = {"button": 80, "link": 80, "locale_str": 100, "selects": 150, "channel_picker": 150, "role_picker": 150}
source = cache(extracted)
every_language = pytest.mark.parametrize("language", offered(), ids=lambda language: language.code)
every_catalogue = pytest.mark.parametrize("language", offered()[1:], ids=lambda language: language.code)


@cache
def entries(language):
    with language.catalogue.open("rb") as file:
        return [message for message in read_po(file, abort_invalid=True) if message.id]


def forms(words):
    return [words] if isinstance(words, str) else list(words)


def key(message):
    return message.context, *forms(message.id)


def pairs(language):
    """Each form with its English, which for a plural is the last."""
    return [(forms(entry.id)[-1], words) for entry in entries(language) for words in forms(entry.string)]


def fields(words):
    return {(name, kind) for _, name, kind, _ in Formatter().parse(words) if name is not None}


def marks(words):
    """What Discord reads as formatting, or as a command."""
    return Counter(re.findall(r"\*\*|`|^-# |^### |/solitaire [a-z-]+|<[#@&]*\{\w+\}>", words, re.MULTILINE))


@cache
def calls():
    files = [file for package in PACKAGES for file in (ROOT / package).rglob("*.py")]
    nodes = (node for file in files for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))))
    return [(ast.unparse(node.func).rpartition(".")[2], node) for node in nodes if isinstance(node, ast.Call)]


def literals(node):
    return [part.value for part in ast.walk(node) if isinstance(part, ast.Constant) and isinstance(part.value, str)]


def test_babel_finds_every_sentence():
    """It misses one that is marked inside an f-string."""
    marked = [call.args[name == "tr_as"] for name, call in calls() if name in MARKERS and call.args]
    found = {forms(message.id)[0] for message in source()}
    assert not [ast.unparse(words) for words in marked if literals(words) and getattr(words, "value", 0) not in found]


@every_catalogue
def test_it_has_the_sentences_of_the_source(language):
    wanted = {key(message) for message in source() if message.id}
    assert set(map(key, entries(language))) == wanted, "run python -m language.update"


@every_catalogue
def test_each_is_translated(language):
    assert not [entry.id for entry in entries(language) if entry.fuzzy or not all(forms(entry.string))]


@every_catalogue
def test_each_keeps_its_fields_and_marks(language):
    assert not [words for english, words in pairs(language) if fields(words) != fields(english)]
    assert not [words for english, words in pairs(language) if marks(words) != marks(english)]


@every_catalogue
def test_none_passes_a_limit_of_discords(language):
    most = {
        words: LIMITS[name]
        for name, call in calls()
        if name in LIMITS and call.args
        for words in literals(call.args[0])
    }
    most |= {label.english: LIMITS["button"] for label in LABELS.values()}
    longest_game = max((game.name for game in GAMES.values()), key=len)
    filled = [(english, re.sub("{.*?}", longest_game, words)) for english, words in pairs(language)]
    assert not [words for english, words in filled if len(words) > most.get(english, 500)]


def is_board_notice(message):
    english, files = forms(message.id)[0], [file for file, _ in message.locations]
    return "\n" in english and any(file.startswith("play/") and file != "play/game/review.py" for file in files)


def subclasses(kind):
    return [one for child in kind.__subclasses__() for one in (child, *subclasses(child))]


@pytest.mark.parametrize("kind", subclasses(WithFields), ids=lambda kind: kind.__name__)
def test_a_notices_sentence_uses_exactly_its_fields(kind):
    sentences = [kind.words] if isinstance(kind.words, str) else dataclasses.astuple(kind.words)
    for sentence in sentences:
        assert {name for name, _ in fields(sentence)} == {field.name for field in dataclasses.fields(kind)}


@every_language
def test_a_relative_time_follows_a_label_or_a_bracket_so_that_it_can_turn_into_the_past(language):
    with speaking(language):
        sentences = [kind.words.template() for kind in subclasses(WithFields) if isinstance(kind.words, Phrase)]
    timed = [words for words in sentences if ":time}" in words]
    assert timed and not [words for words in timed if not re.search(r"(:\s|\()\{time:time}", words)]


@every_language
def test_a_notice_on_a_board_is_two_lines_that_fit_a_phone(language):
    two_lines = [message.id for message in source() if is_board_notice(message)]
    second_lines = puzzle.HOME_IS_FREE, puzzle.OWN_MISTAKE, puzzle.SECOND_TRY, puzzle.RatingAfterMiss.words
    with speaking(language):
        on_boards = [Phrase(words).template() for words in two_lines if isinstance(words, str)]
        on_boards += [
            Plural(*words).template(n) for words in two_lines if not isinstance(words, str) for n in (1, 2, 5)
        ]
        on_boards += [f"{puzzle.Goal.words.template(5)}\n{second.template()}" for second in second_lines]
        on_boards += [*map(str, STEPS.values()), *(first_words(rules, text_board=False) for rules in GAMES.values())]
    broken = {words: re.sub("{.*?}", FIELD, words).replace("**", "").splitlines() for words in on_boards}
    assert not [words for words, lines in broken.items() if len(lines) != 2 or max(map(len, lines)) > LONGEST_LINE]


@every_language
def test_the_steady_buttons_share_one_row(language):
    with speaking(language):
        labels = [*(LABELS[act]() for act in (Act.UNDO, Act.REDO, Act.HINT)), tr("Menu")]
    assert sum(button_width(label, False) + GAP for label in labels) <= ROW_WIDTH + GAP, labels


def test_the_five_translations_ship():
    assert {"de", "es", "fr", "pl", "pt_BR", ENGLISH.code} <= {language.code for language in offered()}
