"""Why a typed move cannot be played."""

from dataclasses import replace

from engine.rules.base import Rules
from engine.rules.cards import Card
from engine.rules.moves import DOWN, RESERVE, UP, Line, cost_of, is_pile
from engine.rules.position import Position
from engine.typed.requests import EMPTY, HOME, MoveRequest
from language import one_of, tr


def typeable(decision: Line) -> str:
    """What to type for exactly this decision."""
    cost = f" +{cost_of(decision)}" if cost_of(decision[:-1]) else ""
    return f"`{str(decision[-1]).replace('T', '10')}{cost}`"


def objection(rules: Rules, position: Position, wish: MoveRequest) -> str:
    """For a wish that nothing legal fits."""
    for place in (wish.source, wish.target):
        if place is not None and place > len(position.piles):
            return rules.place_objections.no_such_pile(number=place)
    at_any_cost = [line for line in rules.decisions(position) if replace(wish, cost=cost_of(line)).fits(position, line)]
    if at_any_cost:
        options = one_of(map(typeable, at_any_cost))
        if wish.cost is not None:
            return tr("That move does not cost {cost} here. Type {options}.", cost=wish.cost, options=options)
        if wish.card:
            return tr("{card} is covered. To park the cards on it, type {options}.", card=wish.card, options=options)
        return tr("The card to send home is covered. To park the cards on it, type {options}.", options=options)
    if wish.card:
        return _about_card(rules, position, wish, wish.card)
    if wish.source is None or not is_pile(wish.source):
        return rules.place_objections.none_in_reserve()
    if pile := position.pile(wish.source):
        return _about_card(rules, position, wish, pile[-1])
    return rules.place_objections.empty_pile(number=wish.source)


def _about_card(rules: Rules, position: Position, wish: MoveRequest, card: Card) -> str:
    target = wish.target
    places = {RESERVE: position.reserve} | dict(enumerate(position.piles, 1))
    if card not in rules.pack:
        return tr("{game} has no {card}.", game=rules.name, card=card)
    if not any(card in cards for cards in places.values()):
        return tr("{card} is home already, and no card leaves a foundation.", card=card)
    if wish.source is not None and card not in places[wish.source]:
        return tr("{card} is not in that place.", card=card)
    if wish.onto:
        target = next((number for number, pile in enumerate(position.piles, 1) if pile[-1:] == (wish.onto,)), None)
        if target is None:
            return rules.place_objections.not_on_top(card=card, onto=wish.onto)
        if wish.target not in (None, target):
            return tr("{card} is not in that place.", card=wish.onto)
    if target in (HOME, UP, DOWN):
        wanted = [c for c, home in rules.wanted(position) if c.suit == card.suit and target in (HOME, home)]
        if card in wanted:
            return tr("{card} is covered by another card.", card=card)
        if not wanted:
            return tr("There is no such foundation open for {card}.", card=card)
        return tr("{card} cannot go home yet: {wanted} comes first.", card=card, wanted=one_of(wanted))
    if target == EMPTY:
        if RESERVE not in (move.target for move in rules.paid_moves(position)) and all(position.piles):
            return tr("There is no empty place for {card}.", card=card)
        return tr("{card} is covered by another card.", card=card)
    return tr("{card} has no legal move.", card=card) if target is None else rules.objection(position, card, target)
