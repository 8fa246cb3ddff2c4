"""Wildflower and Flower Garden have six piles that build down, and a reserve from which any card can be played."""

from collections.abc import Container, Iterator
from dataclasses import dataclass

from engine.rules.base import PlaceObjections, deal_piles
from engine.rules.building import Building
from engine.rules.cards import ACE, KING, RANK_FACES, Card
from engine.rules.moves import RESERVE, Line, Move
from engine.rules.position import Pile, Position
from engine.rules.uncovering import can_uncover
from language import Phrase, tr

PILES = 6
RESERVE_CARDS = 16


@dataclass(frozen=True)
class Garden(Building):
    runs_move: bool = True
    reserve_cards: int = RESERVE_CARDS

    place_objections = PlaceObjections(
        Phrase("There is no pile {number}."),
        Phrase("Pile {number} is empty."),
        Phrase("{card} cannot go on {onto}, which is not on top of a pile."),
        Phrase("No card in the reserve can go there."),
        Phrase("No pile is empty."),
    )

    @property
    def pile_count(self) -> int:
        return PILES

    @property
    def reserve_size(self) -> int:
        return self.reserve_cards

    def _lay_out(self, pack: list[Card]) -> Position:
        return Position(deal_piles(pack[: -self.reserve_cards], PILES), tuple(pack[-self.reserve_cards :]))

    def movable(self, pile: Pile) -> Iterator[Card]:
        """Yields a pile's top card, and then each card beneath it that can carry along the run on top."""
        above = None
        for card in reversed(pile):
            if above and not (self.runs_move and card == (above.rank + 1, above.suit)):
                return
            yield card
            above = card

    def paid_moves(self, position: Position) -> list[Move]:
        piles = list(enumerate(position.piles, 1))
        sources = [(card, number) for number, pile in piles for card in self.movable(pile)]
        sources += [(card, RESERVE) for card in sorted(position.reserve)]
        targets = [(number, _ranks_taken(pile)) for number, pile in piles]
        return [
            Move(card, source, target) for card, source in sources for target, ranks in targets if card.rank in ranks
        ]

    def allows_paid(self, position: Position, move: Move) -> bool:
        card, source, target = move
        return (
            RESERVE <= source <= len(position.piles)
            and RESERVE < target <= len(position.piles)
            and card.rank in _ranks_taken(position.pile(target))
            and card in (position.reserve if source == RESERVE else self.movable(position.pile(source)))
        )

    def is_safe(self, position: Position, move: Move) -> bool:
        # A card is safe if no card in the piles is lower than those that could land on it. Those can go home instead.
        lander = move.card.rank - 1
        for pile in position.piles:
            for card in pile:
                if card.rank < lander:
                    return False
        return True

    def decisions(self, position: Position) -> list[Line]:
        def order(move: Move) -> tuple[bool, bool, int]:
            fills_a_space = not move.goes_home and not position.pile(move.target)
            return move.source == RESERVE, move.source == RESERVE and fills_a_space, move.source

        return [(move,) for move in sorted(self.distinct_moves(position), key=order)]

    def rarity(self, position: Position, tap: Line) -> int | None:
        card, source, target = move = tap[0]
        if move.goes_home:
            return 0
        if source == RESERVE:
            return self._reserve_rarity(position, move) if position.pile(target) else None
        pile = position.pile(source)
        beneath = pile[: pile.index(card)][-1:]
        is_in_sequence = bool(beneath) and beneath[0].rank == card.rank + 1
        splits_a_run = is_in_sequence and self.runs_move and beneath[0].suit == card.suit
        wastes_a_space = not position.pile(target) and any(p and p[-1].rank == card.rank + 1 for p in position.piles)
        return is_in_sequence + wastes_a_space + 2 * splits_a_run

    def _reserve_rarity(self, position: Position, move: Move) -> int:
        """Counts the further reserve cards that must go on this one before a card from a pile can land there."""
        piles = (pile for number, pile in enumerate(position.piles, 1) if number != move.target)
        waiting = {card.rank for pile in piles for card in self.movable(pile)}
        spare = {card.rank for card in position.reserve}
        rank = move.card.rank - 1
        while rank in spare and rank not in waiting:
            rank -= 1
        return move.card.rank - 1 - rank if rank in waiting else KING

    def can_send_home(self, position: Position, most_positions: int) -> bool | None:
        wanted = {card for card, _ in self.wanted(position)}
        if not wanted.isdisjoint((*position.reserve, *(pile[-1] for pile in position.piles if pile))):
            return True
        return can_uncover(position, wanted, runs_move=self.runs_move, most_positions=most_positions)

    def objection(self, position: Position, card: Card, target: int) -> str:
        if target == RESERVE:
            return tr("Nothing ever goes into the reserve.")
        if card in position.pile(target):
            return tr("{card} is in pile {number} already.", card=card, number=target)
        if position.pile(target) and (top := position.pile(target)[-1]).rank != card.rank + 1:
            return tr("{card} cannot go on {onto}: a card goes on one that is one rank higher.", card=card, onto=top)
        return self._why_covered(card)

    def why_no_move(self, position: Position, card: Card, place: int, depth: int) -> str:
        if depth and card not in self.movable(position.pile(place)):
            return self._why_covered(card)
        if card.rank == self.top_rank:
            return tr("{card} cannot go home yet, and no pile is empty.", card=card)
        higher = RANK_FACES[card.rank]
        # Note: {rank} is a rank alone, such as 8 or Q.
        return tr("{card} cannot go home yet, and no pile is empty or ends in {rank}.", card=card, rank=higher)

    def _why_covered(self, card: Card) -> str:
        if self.runs_move:
            return tr("{card} is covered, and only a run of one suit moves together.", card=card)
        return tr("{card} is covered, and only one card moves at a time.", card=card)


def _ranks_taken(pile: Pile) -> Container[int]:
    return (pile[-1].rank - 1,) if pile else range(ACE, KING + 1)
