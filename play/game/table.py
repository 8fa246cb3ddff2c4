"""Play by touching cards: what each card can do, and what comes after a game."""

from dataclasses import replace
from typing import NamedTuple

from data import games
from engine.cards import Card
from engine.catalogue import DAILY_GAMES
from engine.errors import Refusal
from engine.game import Game
from engine.moves import RESERVE, Line, Move
from engine.objections import objection
from engine.plans import as_steps
from engine.position import Position
from engine.rules import Rules
from engine.wishes import Wish
from play.game import lessons, turns
from play.game.lessons import Guidance
from play.game.sitting import Sitting
from play.player import Player


class Spot(NamedTuple):
    """One card on the table. A fan can hold both copies, so its place alone does not tell."""

    place: int
    card: Card
    depth: int  # the number of cards on it


class Offer(NamedTuple):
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


def offers(game: Game) -> dict[Spot, Offer]:
    rules, position = game.rules, game.position
    decisions = dict.fromkeys(rules.decisions(position))
    lines: dict[Spot, list[Line]] = {}
    for line in [*((move,) for move in rules.legal_moves(position)), *filter(_is_dig, decisions)]:
        lines.setdefault(spot_of(position, line), []).append(line)

    def offer(lines: list[Line]) -> Offer:
        sensible = [line for line in lines if line in decisions]
        home = [line for line in lines if line[-1].goes_home]
        choice = home or sensible or lines
        if len(choice) > 1:
            return Offer(lines, None, False)
        # Parking and digging are never done by one tap, which may only be a look at the cost or the twin.
        first, *rest = usual = choice[0]
        is_plain = sensible == choice or (first.goes_home and rules.is_safe(position, first))
        return Offer(lines, usual, is_plain and not rest and first.target != RESERVE)

    return {spot: offer(found) for spot, found in lines.items()}


async def move(sitting: Sitting, spot: Spot, target: int) -> Sitting:
    """Take that card to that place, or say why it cannot go."""
    rules, position = sitting.game.rules, sitting.game.position
    wished = Move(spot.card, spot.place, target)
    is_legal = wished in rules.legal_moves(position)
    if is_legal and spot_of(position, (wished,)) == spot:
        return await turns.play(sitting, (wished,))
    digs = [line for line in rules.decisions(position) if _is_dig(line) and line[-1] == wished]
    for dig in digs:
        if spot_of(position, dig) == spot:
            return await turns.play(sitting, dig)
    if is_legal or digs:  # for its twin
        raise Refusal(f"That {spot.card} is covered by another card.")
    raise Refusal(objection(rules, position, Wish(card=spot.card, source=spot.place, target=target)))


def guide(sitting: Sitting) -> Guidance | None:
    """A lesson's guidance, which here stays through a dig that is made a card at a time."""
    now, game = lessons.guide(sitting), sitting.game
    if now and not now.decision and game.turns:
        before, made = lessons.guide(replace(sitting, saved=sitting.saved._replace(game=game.undo()))), game.steps[-1]
        if before and before.decision[: len(made)] == made:
            return Guidance(before.sentence, before.decision[len(made) :])
    return now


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


async def next_daily(player: Player) -> Rules | None:
    """The first of today's that the player has not finished."""
    today = await player.core.calendar.today()
    for rules in DAILY_GAMES:
        saved = await games.attempt(player.db.read, player.id, rules.id, today)
        if not (saved and saved.outcome):
            return rules
    return None


def _is_dig(line: Line) -> bool:
    return len(line) > 1 and line[-1].goes_home and all(move.source == line[-1].source for move in line)
