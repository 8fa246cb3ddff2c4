"""Writing lines as a player taps them: one of the engine's decisions at a time, each followed by its autoplay."""

from collections import defaultdict
from typing import NamedTuple

from engine.rules.base import Rules
from engine.rules.cards import Card
from engine.rules.fans import Fans
from engine.rules.moves import RESERVE, UP, Line, Move
from engine.rules.position import Position


class Writer:
    """Builds a line tap by tap. Its subclasses skip any move that autoplay has already made."""

    def __init__(self, rules: Rules, position: Position) -> None:
        self.rules = rules
        self.line = rules.safe_moves(position)
        self.position = position.after(self.line)

    def tap(self, *decision: Move) -> None:
        position = self.position.after(decision)
        followers = self.rules.autoplay(position)
        self.line += decision + followers
        self.position = position.after(followers)


class BuildingWriter(Writer):
    """Writes moves of a game with one deck, in which a card's name is enough to find it."""

    def park(self, card: Card) -> None:
        if not self.position.holds(card, UP):
            self.tap(Move(card, self._place_of(card), RESERVE))

    def send_up(self, card: Card) -> None:
        if not self.position.holds(card, UP):
            self.tap(Move(card, self._place_of(card), UP))

    def land(self, card: Card, onto: Card | None) -> None:
        """Move a card or run onto another card, or to the leftmost empty pile."""
        if self.position.holds(card, UP):
            return
        source = self._place_of(card)
        if onto:
            self.tap(Move(card, source, self._place_of(onto)))
        elif source == RESERVE or self.position.pile(source)[0] != card:
            self.tap(Move(card, source, self.position.piles.index(()) + 1))

    def _place_of(self, card: Card) -> int:
        for number, pile in enumerate(self.position.piles, 1):
            if card in pile:
                return number
        return RESERVE


class Copy(NamedTuple):
    """One of the two copies of a card, known by where it began."""

    card: Card
    fan: int  # a copy that began in a cell has RESERVE here, and a height of 0 or less
    height: int


Plan = list[tuple[Copy, int]]  # each copy with its foundation, in the order in which they go home


def plan_of(position: Position, line: Line) -> Plan:
    """Reduce a line among fans to the order in which its copies go home, leaving out when they are parked."""
    plan: Plan = []
    parked = defaultdict(list, {card: [Copy(card, RESERVE, 0)] * 2 for card in position.reserve})
    for move in line:
        card, source, target = move
        copy = parked[card].pop() if source == RESERVE else Copy(card, source, len(position.pile(source)))
        if move.goes_home:
            plan.append((copy, target))
        else:
            parked[card].append(copy)
        position = position.after([move])
    return plan


def write_plan(rules: Fans, position: Position, plan: Plan) -> Line:
    """Dig for each copy in turn, so that no card is parked before it must be."""
    writer = Writer(rules, position)
    for (card, fan, height), foundation in plan:
        if not writer.position.holds(card, foundation):
            depth = -1 if fan == RESERVE else len(writer.position.pile(fan)) - height
            decision = rules.dig(writer.position, fan, depth, foundation) if depth >= 0 else None
            writer.tap(*decision or [Move(card, RESERVE, foundation)])
    return writer.line
