"""How the garden games are put into words."""

from engine.cards import RANK_NAMES, SUIT_NAMES
from engine.garden import Garden
from engine.moves import RESERVE, UP, Line, Move
from engine.position import Position
from render.parts.words import Panel, Words, card_names, cards_of, carries_a_run, spoken_cards, which_go_next

HOME_WORDS = {UP: "home"}
IDLE_ROWS = (
    "Nothing can go home",
    "No move from piles 1 to 3",
    "No move from piles 4 to 6",
    "No reserve card fits on a card",
)


class GardenWords(Words[Garden]):
    cheer = "In full bloom!"
    home_words = HOME_WORDS

    def label(self, position: Position, tap: Line) -> str:
        move = tap[0]
        to = "home" if move.goes_home else position.landing_card(move) or f"empty {move.target}"
        return f"{cards_of(tap)}{_run(position, move)}→{to}"

    def button_label(self, position: Position, tap: Line, is_twin: bool) -> str:
        move = tap[0]
        if move.goes_home:
            return f"{cards_of(tap)} home"
        return f"{move.card}{_run(position, move)}→{position.landing_card(move) or 'empty'}"

    def spoken_button(self, position: Position, tap: Line, is_twin: bool) -> str:
        move = tap[0]
        return f"{spoken_cards(tap)}{_run(position, move)} {'home' if move.goes_home else f'to pile {move.target}'}"

    def idle_rows(self, rules: Garden) -> tuple[str, ...]:
        return IDLE_ROWS

    def row_of(self, rules: Garden, move: Move) -> int:
        if move.goes_home:
            return 0
        return len(IDLE_ROWS) - 1 if move.source == RESERVE else (move.source + 2) // 3

    def wanted(self, rules: Garden, position: Position) -> str:
        cards = [card for card, _ in rules.wanted(position)]
        finished = [suit for suit in rules.suits if all(card.suit != suit for card in cards)]
        return " ".join([f"Wanted next: {card_names(cards)}.", *(f"All {SUIT_NAMES[s]} are home." for s in finished)])

    def lesson(self, rules: Garden, text_board: bool) -> tuple[Panel, ...]:
        run = Panel("Move a run as one", "Cards of one suit, in order,\ncan move together.", "5H 4H", "6C")
        single = Panel("One card at a time", "Only the top card of a pile\ncan move.", "4H", "5C", beneath="5H")
        home = f"Build each suit, ace to {RANK_NAMES[rules.top_rank - 1]}.\n{which_go_next(text_board)}"
        reserve = "Play any of its cards. An\nempty pile takes anything."
        return (
            Panel("Send every card home", home, "3H*", "2H", labels=("", "HOME")),
            Panel("Dig out buried cards", "Put a top card on one a rank\nhigher, of any suit.", "5D", "6S", "AC*"),
            run if rules.runs_move else single,
            Panel("Spend the reserve wisely", reserve, "7D", labels=("RESERVE", "PILE")),
        )

    def first_words(self, text_board: bool) -> str:
        if text_board:
            return "👋 Dig out the wanted cards and send them home.\nOther moves cost 1. Lowest score wins."
        return "👋 Dig out gold cards. Send them home.\nOther moves cost 1. Lowest score wins."

    def button_key(self, text_board: bool) -> str:
        if text_board:
            return "A button is a move, and says which card goes where."
        return "A button is a move: 5♥→6♠ puts the 5 on the 6, and 3♥…5♥ home sends three cards home."


def _run(position: Position, move: Move) -> str:
    return " run" if carries_a_run(position, move) else ""
