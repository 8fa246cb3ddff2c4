"""Lines as a player makes them: one of the engine's decisions at a time, each followed by its autoplay."""

from collections import defaultdict

from engine.cards import Card
from engine.fans import Fans
from engine.moves import RESERVE, UP, Line, Move
from engine.position import Position
from engine.rules import Rules


class Taps:
    """Writes such a line. Asking for something that autoplay has done already does nothing."""

    def __init__(self, rules: Rules, position: Position) -> None:
        self.rules = rules
        self.line = rules.safe_moves(position)
        self.position = position.after(self.line)

    def tap(self, *decision: Move) -> None:
        position = self.position.after(decision)
        followers = self.rules.autoplay(position)
        self.line += decision + followers
        self.position = position.after(followers)

    def place_of(self, card: Card) -> int:
        return next((number for number, pile in enumerate(self.position.piles, 1) if card in pile), RESERVE)

    def send_up(self, card: Card) -> None:
        """In a garden, send a card home."""
        if not self.position.holds(card, UP):
            self.tap(Move(card, self.place_of(card), UP))

    def land(self, card: Card, onto: Card | None) -> None:
        """In a garden, move a card or run onto another card, or to the leftmost empty pile."""
        if self.position.holds(card, UP):
            return
        source = self.place_of(card)
        if onto:
            self.tap(Move(card, source, self.place_of(onto)))
        elif source == RESERVE or self.position.pile(source)[0] != card:
            self.tap(Move(card, source, self.position.piles.index(()) + 1))

    def dig(self, card: Card, fan: int, height: int, foundation: int) -> None:
        """Among fans, send home the copy of a card that began at this height in this fan, or in a cell."""
        assert isinstance(self.rules, Fans)
        if self.position.holds(card, foundation):
            return
        depth = -1 if fan == RESERVE else len(self.position.pile(fan)) - height
        decision = self.rules.dig(self.position, fan, depth, foundation) if depth >= 0 else None
        self.tap(*decision or [Move(card, RESERVE, foundation)])


def as_taps(rules: Rules, position: Position, line: Line) -> Line:
    """Any winning line, rewritten as taps at no greater cost."""
    taps = Taps(rules, position)
    origins = defaultdict(list, {card: [(RESERVE, 0)] * position.reserve.count(card) for card in position.reserve})
    for move in line:
        card, source, target = move
        if isinstance(rules, Fans):
            origin = origins[card].pop() if source == RESERVE else (source, len(position.pile(source)))
            if move.goes_home:
                taps.dig(card, *origin, target)
            else:
                origins[card].append(origin)  # parking waits until a dig needs it
        elif move.goes_home:
            taps.send_up(card)
        else:
            taps.land(card, position.landing_card(move))
        position = position.after([move])
    return taps.line
