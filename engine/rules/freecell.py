"""FreeCell has columns that build down in alternating colours, and cells that hold one card each."""

from dataclasses import dataclass
from functools import lru_cache

from engine.rules.base import PlaceObjections, deal_piles
from engine.rules.building import Building
from engine.rules.cards import DECK, Card
from engine.rules.moves import RESERVE, UP, Line, Move, is_pile
from engine.rules.position import Pile, Position
from engine.rules.shunting import can_free
from language import Phrase, plural, tr

# By card, the cards that it can lie on.
PARENTS = {
    card: tuple(other for other in DECK if other.rank == card.rank + 1 and other.is_red != card.is_red) for card in DECK
}


@dataclass(frozen=True)
class FreeCell(Building):
    columns: int = 8
    cells: int = 4

    last_microsoft_deal = 1_000_000
    place_objections = PlaceObjections(
        Phrase("There is no column {number}."),
        Phrase("Column {number} is empty."),
        Phrase("{card} cannot go on {onto}, which is not at the end of a column."),
        Phrase("No card in the cells can go there."),
        Phrase("No column is empty."),
    )

    @property
    def pile_count(self) -> int:
        return self.columns

    @property
    def reserve_size(self) -> int:
        return self.cells

    @property
    def cell_letters(self) -> str:
        return "abcd"[: self.cells]

    def _lay_out(self, pack: list[Card]) -> Position:
        return Position(deal_piles(pack, self.columns), ())

    def free_cells(self, position: Position) -> int:
        return self.cells - len(position.reserve)

    def capacity(self, position: Position, *, into_empty: bool = False) -> int:
        """Returns how many cards can move as one. An empty column does not help a run that moves into it."""
        return (self.free_cells(position) + 1) << (position.piles.count(()) - into_empty)

    def paid_moves(self, position: Position) -> list[Move]:
        columns = list(enumerate(position.piles, 1))
        ends = {column[-1]: number for number, column in columns if column}
        empty = [number for number, column in columns if not column]
        most, moves = self.capacity(position), []
        lifted = [(card, number, size) for number, pile in columns for size, card in enumerate(run_of(pile)[:most], 1)]
        for card, source, size in lifted + [(card, RESERVE, 1) for card in sorted(position.reserve)]:
            targets = [ends[parent] for parent in PARENTS[card] if parent in ends]
            if size <= most // 2:
                targets += empty
            if size == 1 and source != RESERVE and self.free_cells(position):
                targets.append(RESERVE)
            moves += [Move(card, source, target) for target in targets]
        return moves

    def allows_paid(self, position: Position, move: Move) -> bool:
        card, source, target = move
        if not (RESERVE <= source <= len(position.piles) and RESERVE <= target <= len(position.piles)):
            return False
        if target == RESERVE:
            return source != RESERVE and position.pile(source)[-1:] == (card,) and self.free_cells(position) > 0
        onto = position.pile(target)
        most = self.capacity(position, into_empty=not onto)
        movable = position.reserve if source == RESERVE else run_of(position.pile(source))[:most]
        return card in movable and (not onto or onto[-1] in PARENTS[card])

    def runs_too_long(self, position: Position) -> list[Move]:
        columns, most, moves = list(enumerate(position.piles, 1)), self.capacity(position), []
        ends, empty = {column[-1]: number for number, column in columns if column}, self.empty_place(position)
        for source, column in columns:
            run = run_of(column)
            moves += [Move(card, source, ends[onto]) for card in run[most:] for onto in PARENTS[card] if onto in ends]
            if empty and most // 2 < len(run) < len(column):
                moves.append(Move(run[-1], source, empty))
        return moves

    def is_safe(self, position: Position, move: Move) -> bool:
        # A card is safe if whatever could land on it can go home instead, and so can whatever could land on that.
        rank = move.card.rank
        return all(
            height >= rank - (3 if Card(rank, suit).is_red == move.card.is_red else 2)
            for suit, height in enumerate(position.up)
        )

    def decisions(self, position: Position) -> list[Line]:
        def order(move: Move) -> tuple[int, int]:
            return move.source, position.reserve.index(move.card) if move.source == RESERVE else 0

        return [(move,) for move in sorted(self.distinct_moves(position), key=order)]

    def rarity(self, position: Position, tap: Line) -> int:
        # Each column's plainest move comes before any column's second, so that every column tends to have a button.
        card, source, target = move = tap[0]
        if move.goes_home:
            return 0
        run = (card,) if source == RESERVE else run_of(position.pile(source))
        if position.landing_card(move):
            return 0 if card == run[-1] else 2
        if target != RESERVE and card != run[-1]:
            return 5
        fits_a_card = any(column and column[-1] in PARENTS[run[-1]] for column in position.piles)
        has_better = fits_a_card or position.next_rank(run[0].suit, UP) == run[0].rank
        is_second_best = len(run) > 1 if target == RESERVE else len(run) == 1
        return 1 + is_second_best + 2 * has_better

    def reluctance(self, position: Position, move: Move) -> int:
        # Building on a card uses up nothing, and an empty column is worth more than a cell, except to a king.
        if move.target == RESERVE:
            return 1
        return 0 if position.landing_card(move) or move.card.rank == self.top_rank else 2

    def can_send_home(self, position: Position, most_positions: int) -> bool | None:
        wanted = {card for card, _ in self.wanted(position)}
        return can_free(position, wanted, cells=self.cells, most_positions=most_positions)

    def card_meant(self, position: Position, source: int, target: int | None) -> Card:
        run = run_of(position.pile(source))
        if target is None or not is_pile(target):
            return run[0]
        if column := position.pile(target):
            return next((card for card in run if column[-1] in PARENTS[card]), run[0])
        return run[: self.capacity(position, into_empty=True)][-1]

    def objection(self, position: Position, card: Card, target: int) -> str:
        if target == RESERVE:
            if card in position.reserve:
                return tr("{card} is in a cell already.", card=card)
            if not self.free_cells(position):
                return tr("All the cells are full.")
            return tr("{card} is covered, and a cell holds only one card.", card=card)
        column = position.pile(target)
        if card in column:
            return tr("{card} is in column {number} already.", card=card, number=target)
        if column and column[-1] not in PARENTS[card]:
            return tr(
                "{card} cannot go on {onto}: a card goes on one of the other colour that is one rank higher.",
                card=card,
                onto=column[-1],
            )
        run = next((run for run in map(run_of, position.piles) if card in run), ())
        if not run:
            return _covered(card)
        return _too_long(card, run.index(card) + 1, self.capacity(position, into_empty=not column))

    def why_no_move(self, position: Position, card: Card, place: int, depth: int) -> str:
        if depth and card not in run_of(position.pile(place)):
            return _covered(card)
        columns = list(enumerate(position.piles, 1))
        fitting = [number for number, column in columns if column and column[-1] in PARENTS[card]]
        if targets := fitting or [number for number, column in columns if not column]:
            return self.objection(position, card, targets[0])
        if depth:
            return tr("No column can take the {card} run.", card=card)
        if place == RESERVE:
            return tr("{card} cannot go home yet, and no column can take it.", card=card)
        return tr("{card} cannot go home yet, no column can take it, and all the cells are full.", card=card)


@lru_cache(maxsize=256)  # a move changes two columns at most
def run_of(column: Pile) -> Pile:
    """Returns the cards that are in sequence at the end of a column, beginning with the uncovered one."""
    run = list(column[-1:])
    for card in column[-2::-1]:
        if card not in PARENTS[run[-1]]:
            break
        run.append(card)
    return tuple(run)


def _covered(card: Card) -> str:
    return tr("{card} is covered, and only a run in alternating colours moves together.", card=card)


def _too_long(card: Card, size: int, most: int) -> str:
    # Note: {size} is always 2 or more.
    return plural(
        "The {card} run has {size} cards, and only {count} card can move there now. Free a cell or a column first.",
        "The {card} run has {size} cards, and only {count} cards can move there now. Free a cell or a column first.",
        most,
        card=card,
        size=size,
    )
