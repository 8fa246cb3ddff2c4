"""What each card can do when a player taps it or drags it."""

from typing import NamedTuple

from engine.errors import Refusal
from engine.rules.base import Rules
from engine.rules.game import Game
from engine.rules.moves import RESERVE, Line
from engine.rules.plans import as_steps
from engine.rules.position import Position
from engine.rules.spots import Spot, picked_up, spots_in
from engine.typed.objections import objection
from engine.typed.requests import MoveRequest
from language import tr
from play.offers import Drag


class Destinations(NamedTuple):
    """Where one card can go."""

    lines: list[Line]  # There is one line for each place that the card can reach.
    usual: Line | None  # A tap plays this line. If it is None, the player must choose a place.


def spot_of(position: Position, line: Line) -> Spot:
    """Finds the card that a move picks up, or that a dig uncovers."""
    card, source, _ = move = line[-1]
    dug = sum(earlier.source == source for earlier in line[:-1])
    return Spot(source, card, dug) if dug and source != RESERVE else picked_up(position, move)


def reaches(game: Game) -> dict[Spot, Destinations]:
    """Lists the cards that can move. A tap sends a card home if it can go, or else plays its obvious move."""
    rules, position = game.rules, game.position
    decisions = dict.fromkeys(rules.decisions(position))
    lines: dict[Spot, list[Line]] = {}
    for line in [*((move,) for move in rules.legal_moves(position)), *filter(_is_dig, decisions)]:
        lines.setdefault(spot_of(position, line), []).append(line)

    def usual(lines: list[Line]) -> Line | None:
        # Several empty piles are one decision, so they do not make the player choose.
        best = [line for line in lines if line[-1].goes_home] or [line for line in lines if line in decisions] or lines
        ranks = [0 if line[-1].goes_home else rules.reluctance(position, line[-1]) for line in best]
        return best[ranks.index(min(ranks))] if ranks.count(min(ranks)) == 1 else None

    return {spot: Destinations(found, usual(found)) for spot, found in lines.items()}


def line_for(game: Game, drag: Drag) -> Line:
    """Finds the moves that take a card to a place, or refuses with the reason why it cannot go.

    A tap on a card that has no move arrives as a drag to the card's own place.
    """
    rules, position, (card, source, target) = game.rules, game.position, drag.move
    spot = Spot(source, card, drag.depth)
    if source == target and spot in spots_in(position) and spot not in reaches(game):
        raise Refusal(rules.why_no_move(position, card, source, drag.depth))
    lines: list[Line] = [(drag.move,)] if drag.move in rules.legal_moves(position) else []
    if not lines or drag.depth:
        lines += [line for line in rules.decisions(position) if _is_dig(line) and line[-1] == drag.move]
    for line in lines:
        if spot_of(position, line) == spot:
            return line
    if lines:  # Only the card's twin can make this move.
        raise Refusal(tr("That {card} is covered by another card.", card=card))
    raise Refusal(objection(rules, position, MoveRequest(card=card, source=source, target=target)))


def in_turns(rules: Rules, deal: int, line: Line) -> list[Line]:
    """Splits a line into turns like a player's: each holds one choice, and what autoplay would add to it."""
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
