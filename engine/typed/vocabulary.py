"""Understands the words of a typed move, in the language being spoken.

A label that the bot shows is read with the template that wrote it, so that any translation of it can be typed back.
"""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import NamedTuple

from engine.pasted import synonyms
from engine.rules import cards
from engine.rules.cards import DECK, RANK_FACES, RANK_LETTERS, SUIT_LETTERS, SUIT_SYMBOLS, Card
from engine.typed import labels
from engine.typed.tokens import ENGLISH_WORDS, Kind, Meaning, Piece, Token
from engine.typed.wordings import Field, Fields, Test, Wording, parts_of, replace_all, wording_of
from language import ENGLISH, current, per_language, tr_as

_COUNTS = range(20, 0, -1)  # These are enough to meet every plural form of a label.


class _Vocabulary(NamedTuple):
    long_names: list[Wording]  # such as "7 of hearts"
    short_names: list[Wording]  # "7 hearts" and "hearts 7", with the language's own order first
    other_words: list[Wording]


def understand(pieces: Sequence[Piece]) -> list[Piece]:
    """Replaces every word, name and label that the language knows with its meaning."""
    vocabulary = _vocabulary()
    named = replace_all(pieces, vocabulary.long_names)
    # In "hearts 7 spades 8", the right order of rank and suit is the one that leaves the fewest words over.
    orders = sorted(vocabulary.short_names, key=lambda order: len(replace_all(named, [order])))
    return replace_all(named, [*orders, *vocabulary.other_words])


@per_language()
def _vocabulary() -> _Vocabulary:
    # Note: Thirteen lists in this order, with semicolons between them. Each has every word that a player may type for
    # that rank, with commas between them: "ace; two, deuce; three; ...".
    rank_lists = tr_as(
        "typed in a move", "ace; two; three; four; five; six; seven; eight; nine; ten; jack; queen; king"
    )
    # Note: Four lists in this order, likewise.
    suit_lists = tr_as("typed in a move", "clubs, club; spades, spade; hearts, heart; diamonds, diamond")
    spelled, suits = _numbered(rank_lists.split(";"), 1), _numbered(suit_lists.split(";"), 0)
    ranks = spelled | _numbered(RANK_FACES, 1) | _numbered(map(cards.rank_name, range(1, len(RANK_FACES) + 1)), 1)
    suits |= _numbered(SUIT_SYMBOLS, 0) | _numbered(map(cards.suit_name, cards.SUITS), 0)
    if current() == ENGLISH:  # elsewhere a lone letter may be a word
        ranks, suits = ranks | _numbered(RANK_LETTERS, 1), suits | _numbered(SUIT_LETTERS, 0)

    def card_name(template: str) -> Wording:
        fits = {"first": ranks.__contains__, "rank": ranks.__contains__, "suit": suits.__contains__}
        return wording_of(template, fits, partial(_named_cards, ranks, suits))

    names = [name.template() for name in (cards.SWEEP_NAME, cards.SHORT_SWEEP_NAME, cards.NAME, cards.SHORT_NAME)]
    orders = sorted(["{rank} {suit}", "{suit} {rank}"], key=lambda order: order not in names)
    words = {str(word): ENGLISH_WORDS[str(rank)] for word, rank in spelled.items() if 2 <= rank <= 10}
    words |= ENGLISH_WORDS if current() == ENGLISH else _translated_words()
    return _Vocabulary(
        [card_name(name) for name in names if name not in orders],
        [card_name(order) for order in orders],
        [*_plain_wordings(_card_codes()), *([] if current() == ENGLISH else _labels()), *_plain_wordings(words)],
    )


def _numbered(lists: Iterable[str], first: int) -> dict[Piece, int]:
    """Gives each word the number of the list that it is in."""
    return {word: number for number, listed in enumerate(lists, first) for word in synonyms(listed)}


def _named_cards(ranks: dict[Piece, int], suits: dict[Piece, int], fields: Fields) -> Meaning:
    last = Token(Kind.CARD, card=Card(ranks[fields["rank"]], suits[fields["suit"]]))
    if "first" not in fields:
        return (last,)
    return Token(Kind.CARD, card=Card(ranks[fields["first"]], suits[fields["suit"]])), Token(Kind.THROUGH), last


def _card_codes() -> dict[str, Meaning]:
    """Lists the ways to write each card as one word: TH, 10H, 10♥, H10, ♥10."""
    codes: dict[str, Meaning] = {}
    for card in DECK:
        face, meaning = RANK_FACES[card.rank - 1], (Token(Kind.CARD, card=card),)
        for suit in (SUIT_LETTERS[card.suit], SUIT_SYMBOLS[card.suit]):
            codes[face + suit] = codes[card.code[0] + suit] = meaning
            if face.isdigit():
                codes[suit + face] = meaning
    return codes


def _plain_wordings(meanings: dict[str, Meaning]) -> list[Wording]:
    """Makes a wording of each word or phrase. The longest come first, so that no phrase is read as its words."""
    wordings = [wording_of(phrase, {}, partial(_filled, [meaning])) for phrase, meaning in meanings.items()]
    return sorted(wordings, key=lambda wording: len(wording.parts), reverse=True)


def _labels() -> list[Wording]:
    """Makes a wording of each label, which means what its English template does. A comma may be left out."""
    # The first of these join all that can fill the field {cards}, {onto} or {move} into one piece.
    english = {"{card} through {onto}": "{card} through {onto}"}
    english |= {name.template(): name.english for name in (labels.THE_RUN, labels.RUN, labels.THE_SWEEP)}
    english |= {cards.with_article(card, "{card}"): "{card}" for card in DECK}
    english |= {"{cards}↑": "{cards}↑", "{cards}↓": "{cards}↓"}
    english |= {label.template(): label.english for label in labels.MOVES}
    english |= {labels.PARKING.template(count): labels.PARKING.many for count in _COUNTS}
    tests: dict[str, Test] = dict.fromkeys(("card", "cards", "onto", "move"), _begins_with_card)
    tests |= dict.fromkeys(("pile", "target", "fan", "count"), _is_number)
    return [
        wording_of(written, tests, partial(_filled, parts_of(meant, tests)))
        for template, meant in english.items()
        for written in dict.fromkeys((template, template.replace(",", "")))
    ]


def _begins_with_card(piece: Piece) -> bool:
    return not isinstance(piece, str) and bool(piece) and piece[0].kind is Kind.CARD


def _is_number(piece: Piece) -> bool:
    return isinstance(piece, str) and piece.isdigit() and piece in ENGLISH_WORDS


def _filled(english: Sequence[Piece | Field], fields: Fields) -> Meaning:
    """Works out what some English words mean, with their fields filled in."""
    pieces = [fields[part.name] if isinstance(part, Field) else part for part in english]
    return tuple(token for piece in pieces for token in (ENGLISH_WORDS[piece] if isinstance(piece, str) else piece))


def _translated_words() -> dict[str, Meaning]:
    lists = {
        # Note: Each "typed" entry lists, with commas, words or phrases that a player may type for the same thing.
        # Give as many as are natural, in every inflection. English, case and accents need no entry.
        # The words of this first list are skipped: give every article too.
        "the": tr_as("typed in a move", "the, please, move, put, card, run, pile, fan"),
        # Note: These words are skipped too.
        "column": tr_as("typed in a move", "column"),
        "cell": tr_as("typed in a move", "reserve, cell, cells"),
        "home": tr_as("typed in a move", "home, foundation"),
        "up": tr_as("typed in a move", "up"),
        "down": tr_as("typed in a move", "down"),
        "empty": tr_as("typed in a move", "empty, space"),
        "from": tr_as("typed in a move", "from"),
        "to": tr_as("typed in a move", "to, on, onto"),
        # Note: This word stands between two moves.
        "then": tr_as("typed in a move", "then, and"),
        # Note: This word comes before a card, and sends it to a cell.
        "park": tr_as("typed in a move", "park"),
    }
    return {word: ENGLISH_WORDS[english] for english, listed in lists.items() for word in synonyms(listed)}
