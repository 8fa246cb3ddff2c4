"""Holds the rules that every game has in common. Each family of games fills in the rest."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass
from enum import StrEnum
from functools import cached_property, lru_cache
from typing import ClassVar, NamedTuple

from engine.errors import IllegalMove
from engine.rules.cards import ACE, DECK, KING, SUITS, Card
from engine.rules.deals import LAST_MICROSOFT_DEAL, shuffled
from engine.rules.moves import RESERVE, Line, Move
from engine.rules.position import Position
from language import Phrase, tr

LONGEST_SWEEP = 6  # a button's id has room for no more cards than this


class Status(StrEnum):
    PLAYING = "playing"
    WON = "won"
    LOST = "lost"


class PlaceObjections(NamedTuple):
    """The refusals that need a family's own word for a pile or for the reserve."""

    no_such_pile: Phrase
    empty_pile: Phrase
    not_on_top: Phrase
    none_in_reserve: Phrase
    none_empty: Phrase


class _Wants(NamedTuple):
    in_order: tuple[tuple[Card, int], ...]
    homes: dict[Card, tuple[int, ...]]  # by card, the foundations that take it next


@dataclass(frozen=True)
class Rules(ABC):
    id: str
    name: str
    _: KW_ONLY
    suits: tuple[int, ...] = tuple(SUITS)
    top_rank: int = KING

    foundations: ClassVar[tuple[int, ...]]  # the directions in which each suit is built, with a deck for each
    place_objections: ClassVar[PlaceObjections]
    last_microsoft_deal: ClassVar[int] = LAST_MICROSOFT_DEAL  # higher numbers are shuffled by the Mersenne Twister

    @property
    @abstractmethod
    def pile_count(self) -> int: ...

    @property
    @abstractmethod
    def reserve_size(self) -> int:
        """The most cards that the reserve, or the cells, can hold."""

    @abstractmethod
    def _lay_out(self, pack: list[Card]) -> Position: ...

    @abstractmethod
    def paid_moves(self, position: Position) -> list[Move]:
        """Lists every legal move that does not go to a foundation."""

    def allows_paid(self, position: Position, move: Move) -> bool:
        """Tells whether a move is one of the paid moves. A family with many can tell without listing them."""
        return move in self.paid_moves(position)

    @abstractmethod
    def is_safe(self, position: Position, move: Move) -> bool:
        """Tells whether a move to a foundation is certain to lose nothing, and so can be made automatically."""

    @abstractmethod
    def decisions(self, position: Position) -> list[Line]:
        """Lists the distinct things that a player can choose to do, in a steady order. Each takes one tap."""

    @abstractmethod
    def rarity(self, position: Position, tap: Line) -> int | None:
        """Ranks a tap for a place among the buttons: 0 is wanted most often, and None hardly ever.

        It goes only by what any player can see, so that the buttons give nothing away.
        """

    def runs_too_long(self, position: Position) -> list[Move]:
        """Lists the moves of runs that would be legal, but for having more cards than may move now."""
        return []

    def reluctance(self, position: Position, move: Move) -> int:
        """Ranks the places where a card can go. A tap on the card plays the lowest, unless there is a tie."""
        return 0

    @abstractmethod
    def finish(self, position: Position) -> Line | None:
        """Finds a line that wins by free moves alone, if there is one."""

    @abstractmethod
    def can_send_home(self, position: Position, most_positions: int) -> bool | None:
        """Tells whether any card can go home, now or later. Returns None if that many positions do not settle it."""

    @abstractmethod
    def objection(self, position: Position, card: Card, target: int) -> str:
        """Says why a card that is in play cannot go to a pile or to the reserve."""

    @abstractmethod
    def why_no_move(self, position: Position, card: Card, place: int, depth: int) -> str:
        """Says why a card can go nowhere. It lies in that place, under `depth` other cards."""

    @abstractmethod
    def empty_place(self, position: Position) -> int | None:
        """Returns the place that a player means by "empty", or None if there is no such place now."""

    def card_meant(self, position: Position, source: int, target: int | None) -> Card:
        """Returns the card that a player means who names only its pile, and perhaps where it should go."""
        return position.pile(source)[-1]

    @property
    def cell_letters(self) -> str:
        """The letters by which players name the cells, in a game where they do."""
        return ""

    @cached_property
    def pack(self) -> tuple[Card, ...]:
        """Every card of the game, once for each deck."""
        deck = tuple(card for card in DECK if card.suit in self.suits and card.rank <= self.top_rank)
        return deck * len(self.foundations)

    @lru_cache(maxsize=2048)  # noqa: B019 - rules live as long as the program
    def deal(self, number: int) -> Position:
        in_play, pack = set(self.pack), shuffled(number, len(self.foundations), self.last_microsoft_deal)
        return self._lay_out([card for card in pack if card in in_play])

    def wanted(self, position: Position) -> tuple[tuple[Card, int], ...]:
        """Lists the card that each unfinished foundation takes next, together with that foundation."""
        return self._wants(position).in_order

    def _wants(self, position: Position) -> _Wants:
        return _wants(self.foundations, self.suits, self.top_rank, position.up, position.down)

    def home_moves(self, position: Position) -> list[Move]:
        homes, moves = self._wants(position).homes, []
        for number, pile in enumerate(position.piles, 1):
            if pile and pile[-1] in homes:
                moves += [Move(pile[-1], number, home) for home in homes[pile[-1]]]
        for card in dict.fromkeys(filter(homes.__contains__, position.reserve)):
            moves += [Move(card, RESERVE, home) for home in homes[card]]
        return moves

    def sweeps(self, position: Position) -> list[Line]:
        """Lists the sweeps: lines of cards that go to one foundation one after another. Each takes one tap."""
        return [line for move in self.home_moves(position) if len(line := _sweep_from(position, move)) > 1]

    def is_automatic(self, position: Position, sweep: Line) -> bool:
        """Tells whether autoplay does the rest of a sweep once its first card is home."""
        return all(self.is_safe(position.after(sweep[:index]), sweep[index]) for index in range(1, len(sweep)))

    def legal_moves(self, position: Position) -> list[Move]:
        return self.home_moves(position) + self.paid_moves(position)

    def status(self, position: Position) -> Status:
        if not position.cards_left:
            return Status.WON
        return Status.PLAYING if self.paid_moves(position) or self.home_moves(position) else Status.LOST

    def safe_moves(self, position: Position) -> Line:
        """Makes safe moves one after another until none is left, and returns them."""
        line: list[Move] = []
        while True:
            for move in self.home_moves(position):
                if self.is_safe(position, move):
                    line.append(move)
                    position = position.after([move])
                    break
            else:
                return tuple(line)

    def autoplay(self, position: Position) -> Line:
        """Returns what plays itself after a move: the safe moves, and then the finish if it is free."""
        safe = self.safe_moves(position)
        return safe + (self.finish(position.after(safe)) or ())

    def replay(self, position: Position, line: Iterable[Move]) -> Position:
        """Returns the position after a line, and refuses any move that is not legal."""
        for move in line:
            if not (move in self.home_moves(position) if move.goes_home else self.allows_paid(position, move)):
                raise IllegalMove(tr("{move} is not legal here.", move=move))
            position = position.after([move])
        return position


@lru_cache(maxsize=1024)  # each tap asks for this a dozen times
def _wants(
    foundations: tuple[int, ...], suits: Iterable[int], top_rank: int, up: tuple[int, ...], down: tuple[int, ...]
) -> _Wants:
    position = Position((), (), up, down)
    wanted = tuple(
        (Card(rank, suit), foundation)
        for foundation in foundations
        for suit in suits
        if ACE <= (rank := position.next_rank(suit, foundation)) <= top_rank
    )
    homes: dict[Card, tuple[int, ...]] = {}
    for card, foundation in wanted:
        homes[card] = (*homes.get(card, ()), foundation)
    return _Wants(wanted, homes)


def is_sweep(line: Line) -> bool:
    """Tells whether a line sends several cards of one suit to one foundation, and does nothing else."""
    return len(line) > 1 and line[0].goes_home and len({(move.card.suit, move.target) for move in line}) == 1


def _sweep_from(position: Position, move: Move) -> Line:
    line, suit, foundation = [move], move.card.suit, move.target
    while len(line) < LONGEST_SWEEP:
        position = position.after(line[-1:])
        card = Card(position.next_rank(suit, foundation), suit)
        sources = [number for number, pile in enumerate(position.piles, 1) if pile and pile[-1] == card]
        sources += [RESERVE] * (card in position.reserve)
        if len(sources) != 1:  # which of two copies goes is for the player to say
            break
        line.append(Move(card, sources[0], foundation))
    return tuple(line)


def deal_piles(cards: list[Card], count: int) -> tuple[tuple[Card, ...], ...]:
    """Deals a row at a time, from left to right."""
    return tuple(tuple(cards[pile::count]) for pile in range(count))
