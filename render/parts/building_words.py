"""Puts into words the moves of games that build on piles. Each such family supplies its own names for its places."""

from typing import NamedTuple

from engine.rules.cards import KING, with_article
from engine.rules.moves import RESERVE, Line, Move, is_pile
from engine.rules.position import Position
from engine.typed import labels
from language import Phrase, tr
from render.parts.words import (
    FamilyRules,
    Panel,
    Words,
    card_names,
    cards_of,
    home_label,
    spoken_cards,
    the_cards,
    which_go_next,
)

SUITS_DONE = (
    Phrase("All clubs are home."),
    Phrase("All spades are home."),
    Phrase("All hearts are home."),
    Phrase("All diamonds are home."),
)


class InFull(NamedTuple):
    """The full wordings of the moves that start from one kind of place."""

    home: Phrase
    onto_a_card: Phrase
    to_an_empty_pile: Phrase


class BuildingWords(Words[FamilyRules]):
    from_pile: InFull
    from_reserve: InFull
    buttons_say_run = True

    def label(self, position: Position, tap: Line) -> str:
        move, cards = tap[0], _with_run(cards_of(tap), position, tap)
        if move.goes_home:
            return labels.ARROW_HOME(cards=cards)
        if is_pile(move.target) and not position.pile(move.target):
            return labels.ARROW_EMPTY_PILE(cards=cards, target=move.target)
        return _with_target(cards, position, move)

    def button_label(self, position: Position, tap: Line, is_twin: bool) -> str:
        cards = _with_run(cards_of(tap), position, tap) if self.buttons_say_run else cards_of(tap)
        return _with_target(cards, position, tap[0])

    def spoken_button(self, position: Position, tap: Line, is_twin: bool) -> str:
        return self.going(_with_run(spoken_cards(tap, short=True), position, tap), tap[0].target)

    def spoken(self, position: Position, tap: Line) -> str:
        card, source, target = move = tap[0]
        cards = labels.THE_RUN(card=card.name) if _carries_a_run(position, tap) else the_cards(tap)
        wordings = self.from_reserve if source == RESERVE else self.from_pile
        if move.goes_home:
            return wordings.home(cards=cards, pile=source)
        if onto := position.landing_card(move):
            return wordings.onto_a_card(cards=cards, pile=source, onto=with_article(onto, onto.name))
        return wordings.to_an_empty_pile(cards=cards, pile=source, target=target)

    def wanted(self, rules: FamilyRules, position: Position) -> str:
        cards = [card for card, _ in rules.wanted(position)]
        finished = [suit for suit in rules.suits if all(card.suit != suit for card in cards)]
        return " ".join([tr("Wanted next: {cards}.", cards=card_names(cards)), *(SUITS_DONE[s]() for s in finished)])

    def goal(self, rules: FamilyRules, text_board: bool) -> Panel:
        """Returns the first panel of the rules, which says how to win."""
        if rules.top_rank == KING:
            build = tr("Build each suit, ace to king.")
        else:
            build = tr("Build each suit, ace to {number}.", number=rules.top_rank)
        # Note: A heading in the picture of the rules. Each is one line, and shrinks if it has over 25 letters.
        heading = tr("Send every card home")
        return Panel(heading, f"{build} {which_go_next(text_board)}", "3H*", "2H", labels=("", home_label()))


def _with_target(cards: str, position: Position, move: Move) -> str:
    if move.goes_home:
        return labels.HOME(cards=cards)
    if move.target == RESERVE:
        return labels.ARROW_PARK(cards=cards)
    onto = position.landing_card(move)
    return f"{cards}→{onto}" if onto else labels.ARROW_EMPTY(cards=cards)


def _carries_a_run(position: Position, tap: Line) -> bool:
    card, source, target = tap[0]
    return is_pile(source) and is_pile(target) and position.pile(source)[-1] != card


def _with_run(cards: str, position: Position, tap: Line) -> str:
    return labels.RUN(card=cards) if _carries_a_run(position, tap) else cards
