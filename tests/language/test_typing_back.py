"""Whatever the bot shows can be typed, in every language. Each failure says what to mend in the catalogue."""

import random
from datetime import date, timedelta
from functools import partial
from itertools import cycle, product

import pytest

from data.games import Kind
from engine.errors import Refusal
from engine.pasted import synonyms, tidied
from engine.rules.cards import DECK, Card
from engine.rules.catalogue import GAMES, WILDFLOWER
from engine.rules.deals import DEAL, parse_deal
from engine.rules.moves import format_line
from engine.typed.playing import read_moves
from engine.typed.requests import EXAMPLES, MoveRequest, read_requests
from language import ENGLISH, day_name, format_day, offered, speaking, tr, tr_as, weekday_name
from play.daily.days import read_day
from play.game.resume import Search, Unfinished, name_of, read_search
from render.text import button_labels, label, spoken
from tests.games import random_walk

TODAY = date(2027, 3, 17)
MEND_MOVE = (
    "In the entries that name moves and cards, two that mean different things must not be worded "
    "alike, and none may be a move in English that means something else. Reword the one that wrote this."
)


@pytest.fixture(params=[*offered(), "pseudo"], ids=lambda language: getattr(language, "code", language))
def language(request):
    with speaking(request.getfixturevalue("pseudo") if request.param == "pseudo" else request.param):
        yield


def check(read, written, meant, mend):
    """As it is shown, in capitals, and without its accents."""
    for typed in dict.fromkeys((written, written.upper(), tidied(written))):
        try:
            found = read(typed)
        except Refusal as refusal:
            found = refusal
        assert found == meant, f"“{typed}” should be read as {meant}, but gives: {found}\n{mend}"


def shown(rules, here):
    """Each way in which each move is written."""
    taps = list(dict.fromkeys(rules.decisions(here) + rules.sweeps(here)))
    for aloud in (False, True):
        yield from zip(taps, button_labels(rules, here, taps, aloud=aloud), strict=True)
    for line in dict.fromkeys(taps + [(move,) for move in rules.legal_moves(here)]):
        yield from ((line, words) for words in (format_line(line), label(rules, here, line), spoken(rules, here, line)))


@pytest.mark.usefixtures("language")
@pytest.mark.parametrize("rules", GAMES.values(), ids=GAMES)
@pytest.mark.slow
def test_every_move_that_is_shown_can_be_typed(rules):
    def read(here, typed):
        return format_line(read_moves(rules, here, rng.choice(["{}", "💡 **{}**"]).format(typed)))

    rng, shapes = random.Random(3), set()
    for here in (here for deal in range(1, 5) for here in random_walk(rules, deal, rng, 25)):
        with speaking(ENGLISH):
            in_english = list(shown(rules, here))
        for (line, written), (_, english) in zip(shown(rules, here), in_english, strict=True):
            shape = "".join(filter(str.isalpha, english.lower()))  # to save time, each wording only once
            if shape not in shapes or rng.random() < 0.02:
                shapes.add(shape)
                for text in dict.fromkeys((written, english)):
                    check(partial(read, here), text, format_line(line), MEND_MOVE)


@pytest.mark.usefixtures("language")
def test_the_examples_of_moves_can_be_typed():
    mend = "Use the 'typed in a move' lists' words. None may be in two lists, or be a card, as `as` and `ad` are."
    for example, english in zip(EXAMPLES().split("`")[1::2], EXAMPLES.english.split("`")[1::2], strict=True):
        check(read_requests, example, read_requests(english), mend)
    for listed, sentence in (("home, foundation", "7h {}"), ("to, on, onto", "7h {} 3"), ("from", "7h {} 3 home")):
        for word in synonyms(tr_as("typed in a move", listed)):
            check(read_requests, sentence.format(word), read_requests(sentence.format(listed.split(",")[0])), mend)


@pytest.mark.usefixtures("language")
def test_every_listed_rank_and_suit_can_be_typed_in_either_order():
    mend = "Give 13 lists of ranks and 4 of suits, with semicolons between the lists. Each entry is a single word."
    ranks = tr_as("typed in a move", "ace; two; three; four; five; six; seven; eight; nine; ten; jack; queen; king")
    suits = tr_as("typed in a move", "clubs, club; spades, spade; hearts, heart; diamonds, diamond")
    pairs = list(product(enumerate(ranks.split(";"), 1), enumerate(suits.split(";"))))
    assert len(pairs) == len(DECK), mend
    for (rank, rank_words), (suit, suit_words) in pairs:
        for words in zip(synonyms(rank_words), cycle(synonyms(suit_words))):
            for written in (" ".join(words), " ".join(reversed(words))):
                assert read_requests(written) == [MoveRequest(Card(rank, suit))], f"{written}: {mend}"


@pytest.mark.usefixtures("language")
def test_every_day_that_is_shown_can_be_typed():
    mend = "Add a word that is in the way to the 'typed as a day' list of skipped words, and put no word in two lists."
    for day in (TODAY - timedelta(ago) for ago in range(0, 365, 13)):
        with speaking(ENGLISH):
            english = day_name(day)
        forms = [format_day(day, fields) for fields in ("MMMd", "MMMMd", "yMMMMEEEEd")]
        for written in (*forms, day_name(day), f"{day} ({weekday_name(day)})", english):
            check(lambda typed: read_day(typed, TODAY), written, day, mend)
    for english, ago in (("today", 0), ("yesterday", 1)):
        for word in (english, *synonyms(tr_as("typed as a day", english))):
            check(lambda typed: read_day(typed, TODAY), word, TODAY - timedelta(ago), mend)
    with pytest.raises(Refusal) as refused:
        read_day("banana", TODAY)
    for example, day in zip(str(refused.value).split("`")[1::2], (16, 1, 16), strict=True):
        check(lambda typed: read_day(typed, TODAY), example, TODAY.replace(day=day), mend)


@pytest.mark.usefixtures("language")
def test_every_unfinished_game_and_deal_that_is_shown_can_be_typed():
    mend = "The entries from play/game/resume.py must differ from each other, and have no commas."
    check(parse_deal, DEAL(number=1234), 1234, mend)
    for rules in GAMES.values():
        game, search = Unfinished(1, rules, None, None, None, 4), Search([rules.id])
        meanings = {
            name_of(game._replace(deal=1234)): search._replace(deal=1234),
            f"{rules.name} · {DEAL(number=1234)}": search._replace(deal=1234),
            name_of(game._replace(day=TODAY)): search._replace(day=TODAY, dailies=True),
            tr("Daily {game}", game=rules.name) + f" · {day_name(TODAY)}": search._replace(day=TODAY, dailies=True),
            tr("{game} together", game=rules.name): search._replace(kind=Kind.SHARED),
            **{name_of(game._replace(kind=kind)): search._replace(kind=kind) for kind in Kind},
        }
        for written, meant in meanings.items():
            check(lambda typed: read_search(typed, TODAY), written, meant, mend)
    check(lambda typed: read_search(typed, TODAY), "wildflower deal 7", Search([WILDFLOWER.id], 7), mend)
