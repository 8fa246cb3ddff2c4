"""Puts the games with fans into words."""

from types import MappingProxyType

from engine.rules.cards import CLUBS, DIAMONDS, HEARTS, SPADES, SUIT_LETTERS
from engine.rules.fans import Fans
from engine.rules.moves import DOWN, RESERVE, UP, Line, Move, cost_of
from engine.rules.position import Position
from engine.typed import labels
from language import Phrase, plural, tr, tr_as
from render.parts.words import (
    Panel,
    Words,
    card_names,
    cards_of,
    contents,
    home_label,
    named_move,
    spoken_cards,
    the_cards,
    which_go_next,
)

ARROWS = {UP: "↑", DOWN: "↓"}
FROM_FAN = {UP: labels.FAN_UP, DOWN: labels.FAN_DOWN, RESERVE: labels.FAN_CELL}
FROM_CELLS = {UP: labels.CELLS_UP, DOWN: labels.CELLS_DOWN}
IDLE_SUITS = (
    # Note: This and the five like it are on a button as wide as a phone: at most 36 letters.
    Phrase("No clubs can go home"),
    Phrase("No spades can go home"),
    Phrase("No hearts can go home"),
    Phrase("No diamonds can go home"),
)
EXAMPLE_SUITS = HEARTS, SPADES, DIAMONDS, CLUBS  # the lesson shows these suits, as far as the game has them


class FansWords(Words[Fans]):
    gone_to = MappingProxyType({UP: labels.UP, DOWN: labels.DOWN, RESERVE: Phrase("{cards} to the cells")})
    pile_order = Phrase("Each fan is listed from its top card down.")
    pile_listed = Phrase("Fan {number}: {cards}.")

    @property
    def cheer(self) -> str:
        # Note: A cowboy's cheer, in large letters on the picture of a win. At most 12 letters.
        return tr("Yee-haw!")

    def label(self, position: Position, tap: Line) -> str:
        return self.button_label(position, tap, is_twin=True)

    def button_label(self, position: Position, tap: Line, is_twin: bool) -> str:
        card, source, target = tap[-1]
        if target == RESERVE:
            return labels.ARROW_CELL(cards=card, fan=source)
        return _with_way(cards_of(tap) + ARROWS[target], tap, is_twin)

    def spoken_button(self, position: Position, tap: Line, is_twin: bool) -> str:
        (_, source, target), cards = tap[-1], spoken_cards(tap, short=True)
        if target == RESERVE:
            return labels.TO_CELL(cards=cards, fan=source)
        return _with_way(self.gone_to[target](cards=cards), tap, is_twin)

    def spoken(self, position: Position, tap: Line) -> str:
        (_, source, target), parked = named_move(tap), cost_of(tap[:-1])
        move = (FROM_CELLS if source == RESERVE else FROM_FAN)[target](cards=the_cards(tap), fan=source)
        return labels.PARKING(parked, move=move) if parked else move

    def idle_rows(self, rules: Fans) -> tuple[str, ...]:
        if len(rules.suits) == 1:
            return tr("Nothing can go up"), tr("Nothing can go down")
        return tuple([IDLE_SUITS[suit]() for suit in rules.suits])

    def row_of(self, rules: Fans, move: Move) -> int:
        return int(move.target == DOWN) if len(rules.suits) == 1 else rules.suits.index(move.card.suit)

    def wanted(self, rules: Fans, position: Position) -> str:
        wanted = rules.wanted(position)
        up, down = (
            card_names(card for card, home in wanted if home == foundation)
            or tr_as("in place of a list of cards", "none")
            for foundation in (UP, DOWN)
        )
        return tr("Wanted going up: {up}. Wanted going down: {down}.", up=up, down=down)

    def reserve(self, rules: Fans, position: Position) -> str:
        free, cards = rules.reserve_size - len(position.reserve), contents(sorted(position.reserve))
        return plural("Cells: {cards}. {count} free cell.", "Cells: {cards}. {count} free cells.", free, cards=cards)

    def lesson(self, rules: Fans, text_board: bool) -> tuple[Panel, ...]:
        start_full = len(rules.deal(1).reserve) == rules.reserve_size
        cells = tr("All eight cells start full.") if start_full else tr("There are eight cells.")
        send = tr("Send all the hearts home.") if rules.suits == (HEARTS,) else tr("Send every card home, by suit.")
        up = f"{send} {which_go_next(text_board)}"
        down = tr("Each card has a twin: one goes up, the other down.")
        park = " ".join([tr("A top card can go to a cell."), cells])
        stuck = tr("A parked card can only go home. Fans take no cards.")
        home, cell = home_label(), tr("CELL")
        h, s, d, c = (SUIT_LETTERS[suit if suit in rules.suits else rules.suits[0]] for suit in EXAMPLE_SUITS)
        return (
            Panel(tr("Build up from aces"), up, f"3{h}*", f"2{h}", labels=("", home), foundation=UP),
            Panel(tr("And down from kings"), down, f"Q{s}*", f"K{s}", labels=("", home), foundation=DOWN),
            Panel(tr("Park cards to dig"), park, f"9{d}", beneath=f"A{c}*", labels=("", cell)),
            Panel(tr("There is no way back"), stuck, f"9{d}*", f"8{d}", labels=(cell, home), foundation=UP),
        )

    def first_words(self, text_board: bool) -> str:
        if text_board:
            return tr("👋 Send the wanted cards home, up or down.\n“Dig 2” parks 2 cards. Fewer is better.")
        # Note: Two lines of at most 42 letters.
        return tr("👋 Send gold cards home, ↑ up or ↓ down.\n“Dig 2” parks 2 cards. Fewer is better.")

    def button_key(self, text_board: bool) -> str:
        if text_board:
            # Note: Write "Dig 2" as you have it in "{move} dig {count}".
            return tr("A button sends a card home. “Dig 2” means that it parks 2 cards on the way.")
        # Note: Write "5♥↑ dig 2" as you have "{move} dig {count}".
        return tr("5♥↑ dig 2 parks the 2 cards on the 5 and sends it home. 3♥…5♥↑ sends three cards.")


def _with_way(move: str, tap: Line, with_place: bool) -> str:
    """Adds to a label how many cards must be parked to reach its card and, if asked, where that card is."""
    source, cost = named_move(tap).source, cost_of(tap)
    if not with_place:
        return labels.DIG(move=move, count=cost) if cost else move
    if source == RESERVE:
        return labels.FROM_CELL(move=move)
    return (labels.FAN_DIG if cost else labels.IN_FAN)(move=move, fan=source, count=cost)
