"""Play by touching cards: what each card can do."""

from typing import NamedTuple

from engine.errors import Refusal
from engine.rules.base import Rules
from engine.rules.cards import Card
from engine.rules.game import Game
from engine.rules.moves import RESERVE, Line
from engine.rules.plans import as_steps
from engine.rules.position import Position
from engine.typed.objections import objection
from engine.typed.requests import MoveRequest
from language import tr
from play.offers import Drag


class Spot(NamedTuple):
    """One card on the table. A fan can hold both copies, so its place alone does not tell."""

    place: int
    card: Card
    depth: int  # the number of cards on it


class Destinations(NamedTuple):
    lines: list[Line]  # one for each place that the card can reach
    usual: Line | None  # the one to play if the player names no place
    at_once: bool  # whether a first tap plays that, or only a second


def spot_of(position: Position, line: Line) -> Spot:
    """The card that a move picks up, or that a dig is for."""
    card, source, _ = line[-1]
    if source == RESERVE:
        return Spot(source, card, 0)
    dug = sum(move.source == source for move in line[:-1])
    return Spot(source, card, dug or position.pile(source)[::-1].index(card))


def reaches(game: Game) -> dict[Spot, Destinations]:
    rules, position = game.rules, game.position
    decisions = dict.fromkeys(rules.decisions(position))
    lines: dict[Spot, list[Line]] = {}
    for line in [*((move,) for move in rules.legal_moves(position)), *filter(_is_dig, decisions)]:
        lines.setdefault(spot_of(position, line), []).append(line)

    def reach(lines: list[Line]) -> Destinations:
        sensible = [line for line in lines if line in decisions]
        home = [line for line in lines if line[-1].goes_home]
        choice = home or sensible or lines
        if len(choice) > 1:
            return Destinations(lines, None, False)
        # Parking and digging are never done by one tap, which may only be a look at the cost or the twin.
        first, *rest = usual = choice[0]
        is_plain = sensible == choice or (first.goes_home and rules.is_safe(position, first))
        return Destinations(lines, usual, is_plain and not rest and first.target != RESERVE)

    return {spot: reach(found) for spot, found in lines.items()}


def line_for(game: Game, drag: Drag) -> Line:
    """The moves that take that card to that place, or a refusal that says why it cannot go."""
    rules, position, (card, source, target) = game.rules, game.position, drag.move
    lines: list[Line] = [(drag.move,)] if drag.move in rules.legal_moves(position) else []
    if not lines or drag.depth:
        lines += [line for line in rules.decisions(position) if _is_dig(line) and line[-1] == drag.move]
    for line in lines:
        if spot_of(position, line) == Spot(source, card, drag.depth):
            return line
    if lines:  # for its twin
        raise Refusal(tr("That {card} is covered by another card.", card=card))
    raise Refusal(objection(rules, position, MoveRequest(card=card, source=source, target=target)))


def in_turns(rules: Rules, deal: int, line: Line) -> list[Line]:
    """A line from the deal, cut as a game's steps are: each choice with what autoplay would add to it."""
    position, steps = rules.deal(deal), list[Line]([()])
    for step in as_steps(rules, deal, line):
        if step[0].goes_home and len(step) == 1 and (rules.is_safe(position, step[0]) or rules.finish(position)):
            steps[-1] += step
        else:
            steps.append(step)
        position = position.after(step)
    return steps


def _is_dig(line: Line) -> bool:
    return len(line) > 1 and line[-1].goes_home and all(move.source == line[-1].source for move in line)
