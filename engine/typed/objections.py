"""Says why a typed move cannot be played."""

from dataclasses import replace

from engine.rules.base import Rules
from engine.rules.cards import Card
from engine.rules.moves import DOWN, RESERVE, UP, Line, cost_of, format_place, is_pile
from engine.rules.position import Position
from engine.typed.requests import MoveRequest
from engine.typed.tokens import ANY_EMPTY_PLACE, ANY_FOUNDATION
from language import one_of, tr


def typeable(rules: Rules, position: Position, decisions: list[Line]) -> str:
    """Lists the texts that a player can type to get exactly each of these decisions."""
    return one_of(f"`{_typed(rules, position, decision).replace('T', '10')}`" for decision in decisions)


def _typed(rules: Rules, position: Position, decision: Line) -> str:
    move, cost = decision[-1], f" +{cost_of(decision)}" if cost_of(decision[:-1]) else ""
    if rules.pack.count(move.card) > 1:  # Only its place tells a card from its twin.
        return f"{move}{cost}"
    onto = None if move.goes_home else position.landing_card(move)
    target = onto.code if onto else {UP: "home", RESERVE: "cell"}.get(move.target, format_place(move.target))
    return f"{move.card.code} {target}{cost}"


def objection(rules: Rules, position: Position, request: MoveRequest) -> str:
    """Says why no legal move fits the request."""
    for place in (request.source, request.target):
        if place is not None and place > len(position.piles):
            return rules.place_objections.no_such_pile(number=place)
    at_any_cost = [
        line for line in rules.decisions(position) if replace(request, cost=cost_of(line)).fits(position, line)
    ]
    if at_any_cost:
        options = typeable(rules, position, at_any_cost)
        if request.cost is not None:
            return tr("That is the wrong number of cards to park. Type {options}.", options=options)
        if request.card:
            return tr("{card} is covered. To park the cards on it, type {options}.", card=request.card, options=options)
        return tr("The card to send home is covered. To park the cards on it, type {options}.", options=options)
    if request.card:
        return _about_card(rules, position, request, request.card)
    if request.source is None or not is_pile(request.source):
        return rules.place_objections.none_in_reserve()
    if pile := position.pile(request.source):
        return _about_card(rules, position, request, pile[-1])
    return rules.place_objections.empty_pile(number=request.source)


def _about_card(rules: Rules, position: Position, request: MoveRequest, card: Card) -> str:
    target = request.target
    places = {RESERVE: position.reserve} | dict(enumerate(position.piles, 1))
    for named in (card, request.onto):
        if named and named not in rules.pack:
            return tr("{game} has no {card}.", game=rules.name, card=named)
    if not any(card in cards for cards in places.values()):
        return tr("{card} is home already, and no card leaves a foundation.", card=card)
    if request.source is not None and card not in places[request.source]:
        return tr("{card} is not in that place.", card=card)
    if request.onto:
        target = next((number for number, pile in enumerate(position.piles, 1) if pile[-1:] == (request.onto,)), None)
        if target is None:
            return rules.place_objections.not_on_top(card=card, onto=request.onto)
        if request.target not in (None, target):
            return tr("{card} is not in that place.", card=request.onto)
    if target in (ANY_FOUNDATION, UP, DOWN):
        wanted = [c for c, home in rules.wanted(position) if c.suit == card.suit and target in (ANY_FOUNDATION, home)]
        if card in wanted:
            return tr("{card} is covered by another card.", card=card)
        if not wanted:
            return tr("There is no such foundation open for {card}.", card=card)
        return tr("{card} cannot go home yet: {wanted} comes first.", card=card, wanted=one_of(wanted))
    if target == ANY_EMPTY_PLACE:
        if RESERVE not in (move.target for move in rules.paid_moves(position)) and all(position.piles):
            return tr("There is no empty place for {card}.", card=card)
        return tr("{card} is covered by another card.", card=card)
    return tr("{card} has no legal move.", card=card) if target is None else rules.objection(position, card, target)
