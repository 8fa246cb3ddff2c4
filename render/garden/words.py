"""Puts the garden games into words."""

from types import MappingProxyType

from engine.rules.cards import KING, with_article
from engine.rules.garden import Garden
from engine.rules.moves import RESERVE, UP, Line, Move
from engine.rules.position import Position
from engine.typed import labels
from language import Phrase, tr
from render.parts.words import (
    Panel,
    Words,
    card_names,
    cards_of,
    carries_a_run,
    contents,
    home_label,
    spoken_cards,
    the_cards,
    which_go_next,
)

IDLE_ROWS = (
    # Note: This and the three like it are on a button as wide as a phone: at most 36 letters.
    Phrase("Nothing can go home"),
    Phrase("No move from piles 1 to 3"),
    Phrase("No move from piles 4 to 6"),
    Phrase("No reserve card fits on a card"),
)
SUITS_DONE = (
    Phrase("All clubs are home."),
    Phrase("All spades are home."),
    Phrase("All hearts are home."),
    Phrase("All diamonds are home."),
)


class GardenWords(Words[Garden]):
    gone_to = MappingProxyType({UP: labels.HOME})
    pile_order = Phrase("Each pile is listed from its top card down.")
    pile_listed = Phrase("Pile {number}: {cards}.")

    @property
    def cheer(self) -> str:
        # Note: In large letters on the picture of a win. At most 18 letters.
        return tr("In full bloom!")

    def label(self, position: Position, tap: Line) -> str:
        move, cards = tap[0], _with_run(cards_of(tap), position, tap)
        if move.goes_home:
            return labels.ARROW_HOME(cards=cards)
        onto = position.landing_card(move)
        return f"{cards}→{onto}" if onto else labels.ARROW_EMPTY_PILE(cards=cards, target=move.target)

    def button_label(self, position: Position, tap: Line, is_twin: bool) -> str:
        move, cards = tap[0], _with_run(cards_of(tap), position, tap)
        if move.goes_home:
            return labels.HOME(cards=cards)
        onto = position.landing_card(move)
        return f"{cards}→{onto}" if onto else labels.ARROW_EMPTY(cards=cards)

    def spoken_button(self, position: Position, tap: Line, is_twin: bool) -> str:
        move, cards = tap[0], _with_run(spoken_cards(tap, short=True), position, tap)
        return labels.HOME(cards=cards) if move.goes_home else labels.TO_PILE(cards=cards, target=move.target)

    def spoken(self, position: Position, tap: Line) -> str:
        _, source, target = move = tap[0]
        cards = labels.THE_RUN(card=move.card.name) if carries_a_run(position, move) else the_cards(tap)
        in_reserve = source == RESERVE
        if move.goes_home:
            return (labels.RESERVE_HOME if in_reserve else labels.PILE_HOME)(cards=cards, pile=source)
        if onto := position.landing_card(move):
            wording = labels.RESERVE_ONTO if in_reserve else labels.PILE_ONTO
            return wording(cards=cards, pile=source, onto=with_article(onto, onto.name))
        return (labels.RESERVE_EMPTY if in_reserve else labels.PILE_EMPTY)(cards=cards, pile=source, target=target)

    def idle_rows(self, rules: Garden) -> tuple[str, ...]:
        return tuple([row() for row in IDLE_ROWS])

    def row_of(self, rules: Garden, move: Move) -> int:
        if move.goes_home:
            return 0
        return len(IDLE_ROWS) - 1 if move.source == RESERVE else (move.source + 2) // 3

    def wanted(self, rules: Garden, position: Position) -> str:
        cards = [card for card, _ in rules.wanted(position)]
        finished = [suit for suit in rules.suits if all(card.suit != suit for card in cards)]
        return " ".join([tr("Wanted next: {cards}.", cards=card_names(cards)), *(SUITS_DONE[s]() for s in finished)])

    def reserve(self, rules: Garden, position: Position) -> str:
        return tr("Reserve: {cards}.", cards=contents(sorted(position.reserve)))

    def lesson(self, rules: Garden, text_board: bool) -> tuple[Panel, ...]:
        if rules.top_rank == KING:
            build = tr("Build each suit, ace to king.")
        else:
            build = tr("Build each suit, ace to {number}.", number=rules.top_rank)
        home = f"{build} {which_go_next(text_board)}"
        dig = tr("Put a top card on one a rank higher, of any suit.")
        run = Panel(tr("Move a run as one"), tr("Cards of one suit, in order, can move together."), "5H 4H", "6C")
        single = Panel(tr("One card at a time"), tr("Only the top card of a pile can move."), "4H", "5C", beneath="5H")
        reserve = tr("Play any of its cards. An empty pile takes anything.")
        return (
            # Note: A heading in the picture of the rules. Each is one line, and shrinks if it has over 25 letters.
            Panel(tr("Send every card home"), home, "3H*", "2H", labels=("", home_label())),
            Panel(tr("Dig out buried cards"), dig, "5D", "6S", "AC*"),
            run if rules.runs_move else single,
            Panel(tr("Spend the reserve wisely"), reserve, "7D", labels=(tr("RESERVE"), tr("PILE"))),
        )

    def first_words(self, text_board: bool) -> str:
        if text_board:
            return tr("👋 Dig out the wanted cards and send them home.\nWin in as few moves as you can.")
        # Note: Two lines of at most 42 letters.
        return tr("👋 Dig out gold cards. Send them home.\nWin in as few moves as you can.")

    def button_key(self, text_board: bool) -> str:
        if text_board:
            return tr("A button is a move, and says which card goes where.")
        # Note: Write "3♥…5♥ home" as you have "{cards} home".
        return tr("A button is a move: 5♥→6♠ puts the 5 on the 6, and 3♥…5♥ home sends three cards home.")


def _with_run(cards: str, position: Position, tap: Line) -> str:
    return labels.RUN(card=cards) if carries_a_run(position, tap[0]) else cards
