"""How the fans games are put into words."""

from engine.cards import CLUBS, DIAMONDS, HEARTS, SPADES, SUIT_LETTERS, SUIT_NAMES
from engine.fans import Fans
from engine.moves import DOWN, RESERVE, UP, Line, Move, cost_of
from engine.position import Position
from render.parts.words import Panel, Words, card_names, cards_of, named_move, spoken_cards, which_go_next
from render.wording import counted

ARROWS = {UP: "↑", DOWN: "↓"}
DIRECTIONS = {UP: "up", DOWN: "down"}
EXAMPLE_SUITS = HEARTS, SPADES, DIAMONDS, CLUBS  # of the lesson, as far as the game has them


class FansWords(Words[Fans]):
    cheer = "Yee-haw!"
    home_words = DIRECTIONS

    def label(self, position: Position, tap: Line) -> str:
        return self.button_label(position, tap, is_twin=True)

    def button_label(self, position: Position, tap: Line, is_twin: bool) -> str:
        card, source, target = tap[-1]
        if target == RESERVE:
            return f"{card} fan {source}→cell"
        return f"{cards_of(tap)}{ARROWS[target]} {_way(tap, is_twin)}".rstrip()

    def spoken_button(self, position: Position, tap: Line, is_twin: bool) -> str:
        _, source, target = tap[-1]
        if target == RESERVE:
            return f"{spoken_cards(tap)} fan {source} to cell"
        return f"{spoken_cards(tap)} {DIRECTIONS[target]} {_way(tap, is_twin)}".rstrip()

    def idle_rows(self, rules: Fans) -> tuple[str, ...]:
        if len(rules.suits) == 1:
            return tuple(f"Nothing can go {word}" for word in DIRECTIONS.values())
        return tuple(f"No {SUIT_NAMES[suit]} can go home" for suit in rules.suits)

    def row_of(self, rules: Fans, move: Move) -> int:
        return int(move.target == DOWN) if len(rules.suits) == 1 else rules.suits.index(move.card.suit)

    def wanted(self, rules: Fans, position: Position) -> str:
        wanted = rules.wanted(position)
        return " ".join(
            f"Wanted going {word}: {card_names((card for card, home in wanted if home == foundation), 'none')}."
            for foundation, word in DIRECTIONS.items()
        )

    def reserve(self, rules: Fans, position: Position) -> str:
        return f"{super().reserve(rules, position)} {counted(rules.reserve_size - len(position.reserve), 'free cell')}."

    def lesson(self, rules: Fans, text_board: bool) -> tuple[Panel, ...]:
        cells = (
            "All eight cells start full."
            if len(rules.deal(1).reserve) == rules.reserve_size
            else "There are eight cells."
        )
        if len(rules.suits) > 1:
            up = f"Send every card home, by\nsuit. {which_go_next(text_board)}"
        else:
            up = f"Send all the {SUIT_NAMES[rules.suits[0]]} home.\n{which_go_next(text_board)}"
        down = "Each card has a twin: one\ngoes up, the other down."
        park = f"A top card can go to a cell.\n{cells}"
        stuck = "A parked card can only go\nhome. Fans take no cards."
        h, s, d, c = (SUIT_LETTERS[suit if suit in rules.suits else rules.suits[0]] for suit in EXAMPLE_SUITS)
        return (
            Panel("Build up from aces", up, f"3{h}*", f"2{h}", labels=("", "HOME"), foundation=UP),
            Panel("And down from kings", down, f"Q{s}*", f"K{s}", labels=("", "HOME"), foundation=DOWN),
            Panel("Park cards to dig", park, f"9{d}", beneath=f"A{c}*", labels=("", "CELL")),
            Panel("There is no way back", stuck, f"9{d}*", f"8{d}", labels=("CELL", "HOME"), foundation=UP),
        )

    def first_words(self, text_board: bool) -> str:
        if text_board:
            return "👋 Send the wanted cards home, up or down.\nParking a card costs 1. Lowest score wins."
        return "👋 Send gold cards home, ↑ up or ↓ down.\nParking a card costs 1. Lowest score wins."

    def button_key(self, text_board: bool) -> str:
        if text_board:
            return "A button sends a card home. “Dig 2” means that it parks 2 cards on the way."
        return "5♥↑ dig 2 parks the 2 cards on the 5 and sends it home. 3♥…5♥↑ sends three cards."


def _way(tap: Line, with_place: bool) -> str:
    """Where the card is and how many must be parked to reach it, as far as either needs saying."""
    source, cost = named_move(tap).source, cost_of(tap)
    place = "cell" if source == RESERVE else f"fan {source}"
    if not cost:
        return place if with_place else ""
    return f"{place}, dig {cost}" if with_place else f"dig {cost}"
