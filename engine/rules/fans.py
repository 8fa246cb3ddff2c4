"""Buffalo Bill and Little Billie have two decks and eight cells. Cards leave the fans, and never land on them."""

from collections.abc import Iterator
from dataclasses import dataclass

from engine.rules.base import PlaceObjections, Rules, deal_piles, is_sweep
from engine.rules.cards import DECK, KING, Card
from engine.rules.moves import DOWN, RESERVE, UP, Line, Move, cost_of
from engine.rules.position import Position
from language import Phrase, tr

CELLS = 8
FAN_CARDS = 4
# Each pair of twins in play doubles the search for a free finish. So that no tap stalls, the search waits until few
# pairs are left, and gives up after so many tries. A finish that it misses is found on a later tap.
FINISH_PAIRS, FINISH_TRIES = 12, 100


def _turn_bit(card: Card, foundation: int) -> int:
    """Returns a card's bit. Each foundation has 16 bits, for its cards in the order in which it takes them."""
    return 1 << 32 * card.suit + (card.rank if foundation == UP else 16 + KING + 1 - card.rank)


_TURN_BITS = {card: _turn_bit(card, UP) | _turn_bit(card, DOWN) for card in DECK}


@dataclass(frozen=True)
class Fans(Rules):
    fans: int = 26

    foundations = (UP, DOWN)
    place_objections = PlaceObjections(
        Phrase("There is no fan {number}."),
        Phrase("Fan {number} is empty."),
        Phrase("{card} cannot go on {onto}, which is not on top of a fan."),
        Phrase("No card in the cells can go there."),
        Phrase("All eight cells are full."),
    )

    @property
    def pile_count(self) -> int:
        return self.fans

    @property
    def reserve_size(self) -> int:
        return CELLS

    def _lay_out(self, pack: list[Card]) -> Position:
        in_cells = len(pack) - self.fans * FAN_CARDS
        return Position(deal_piles(pack[in_cells:], self.fans), tuple(pack[:in_cells]))

    def paid_moves(self, position: Position) -> list[Move]:
        if len(position.reserve) >= CELLS:
            return []
        return [Move(fan[-1], number, RESERVE) for number, fan in enumerate(position.piles, 1) if fan]

    def is_safe(self, position: Position, move: Move) -> bool:
        # A move is safe when no choice is left about which copy takes which foundation.
        card, source, target = move
        if position.holds(card, DOWN if target == UP else UP):
            return True
        return position.reserve.count(card) == 2 if source == RESERVE else position.pile(source)[-2:] == (card, card)

    def decisions(self, position: Position) -> list[Line]:
        """Each decision sends one copy of a wanted card home, after parking the cards on top of it."""
        lines: list[Line] = []
        for card, foundation in self.wanted(position):
            if card in position.reserve:
                lines.append((Move(card, RESERVE, foundation),))
            for number, fan in enumerate(position.piles, 1):
                if card in fan:
                    depths = [depth for depth, other in enumerate(reversed(fan)) if other == card]
                    lines += filter(None, (self.dig(position, number, depth, foundation) for depth in depths))
        return lines

    def rarity(self, position: Position, tap: Line) -> int:
        # A sweep's first card has a button of its own, so the sweep gives way to any other tap of the same cost.
        return 2 * cost_of(tap) + is_sweep(tap)

    def dig(self, position: Position, fan: int, depth: int, foundation: int) -> Line | None:
        """Returns the line that sends home the card under `depth` others, or None if the cells lack room for them."""
        *covers, card = position.pile(fan)[::-1][: depth + 1]
        line = []
        for cover in covers:
            homes = [
                Move(cover, fan, home)
                for home in self.foundations
                if position.next_rank(cover.suit, home) == cover.rank
            ]
            # Paying to park a card that is safe at home would be a trap.
            free = [move for move in homes if cover != card and self.is_safe(position, move)]
            if not free and len(position.reserve) >= CELLS:
                return None
            line.append(free[0] if free else Move(cover, fan, RESERVE))
            position = position.after(line[-1:])
        return (*line, Move(card, fan, foundation))

    def finish(self, position: Position) -> Line | None:
        open_pairs = sum(max(0, KING - position.up[suit] - position.down[suit]) for suit in self.suits)
        tries = iter(range(FINISH_TRIES))
        return self._finish(position, (), tries) if open_pairs <= FINISH_PAIRS else None

    def _finish(self, position: Position, declined: Line, tries: Iterator[int]) -> Line | None:
        if next(tries, None) is None or not self._may_finish(position):
            return None
        safe = self.safe_moves(position)
        position = position.after(safe)
        # A copy takes the foundation that wants it either now or never.
        for move in self.home_moves(position):
            if move not in declined:
                if (rest := self._finish(position.after([move]), declined, tries)) is not None:
                    return (*safe, move, *rest)
                declined += (move,)
        return None if position.cards_left else safe

    def _may_finish(self, position: Position) -> bool:
        """Quickly rules out a free finish, by testing an easier game in which one card can serve both foundations."""
        wanted = sum(_turn_bit(card, foundation) for card, foundation in self.wanted(position))
        fans, exposed = [fan for fan in position.piles if fan], 0
        for card in position.reserve:
            exposed |= _TURN_BITS[card]
        while fans:
            for fan in fans:
                exposed |= _TURN_BITS[fan[-1]]
            # The addition's carry runs through each wanted card, and through the exposed cards that follow it.
            served = exposed & ~(exposed + wanted)
            dug = [fan[:-1] if served & _TURN_BITS[fan[-1]] else fan for fan in fans]
            if dug == fans:
                return False
            fans = [fan for fan in dug if fan]
        return True

    def can_send_home(self, position: Position, most_positions: int) -> bool:
        # Parking only fills cells, so a card that cannot be dug out at once never can.
        reach = CELLS - len(position.reserve) + 1
        wanted = {card for card, _ in self.wanted(position)}
        return not all(map(wanted.isdisjoint, (position.reserve, *(fan[-reach:] for fan in position.piles))))

    def empty_place(self, position: Position) -> int | None:
        return RESERVE if len(position.reserve) < CELLS else None

    def objection(self, position: Position, card: Card, target: int) -> str:
        if target != RESERVE:
            return tr("Nothing is ever placed on a fan. A card goes home, or to a cell.")
        if len(position.reserve) >= CELLS:
            return tr("All eight cells are full.")
        return tr("{card} is not on top of a fan.", card=card)

    def why_no_move(self, position: Position, card: Card, place: int, depth: int) -> str:
        if place == RESERVE:
            return tr("{card} cannot go home yet, and a card leaves its cell only to go home.", card=card)
        if not depth:
            return tr("{card} cannot go home yet, and all eight cells are full.", card=card)
        if card in dict(self.wanted(position)):
            return tr("{card} is buried, and too few cells are empty for the cards on it.", card=card)
        return tr("{card} is covered. Play the top card of a fan, or dig for a gold card.", card=card)
