"""What was wrong with a turn, in words."""

from engine.results.findings import Slip
from engine.rules.game import Game
from engine.rules.moves import RESERVE, UP
from language import Phrase, tr
from render import text

# Only fans have twins. By whether it is in a cell, and whether it goes up.
_OTHER_TWIN = {
    (False, True): Phrase("Sending the other {card}, from fan {fan}, up instead wins with a score of {score}."),
    (False, False): Phrase("Sending the other {card}, from fan {fan}, down instead wins with a score of {score}."),
    (True, True): Phrase("Sending the other {card}, from the cells, up instead wins with a score of {score}."),
    (True, False): Phrase("Sending the other {card}, from the cells, down instead wins with a score of {score}."),
}


def effect(slip: Slip, move: str) -> str:
    facts = {"turn": slip.turns + 1, "move": move, "cost": slip.extra_cost}
    if slip.extra_cost is None and slip.proven:
        return tr("Your turn {turn}, **{move}**, lost the game.", **facts)
    if slip.extra_cost is None:
        return tr("Your turn {turn}, **{move}**, is where I last know of a win.", **facts)
    if slip.proven:
        return tr("Your turn {turn}, **{move}**, cost you {cost}.", **facts)
    return tr("Your turn {turn}, **{move}**, seems to have cost you {cost}.", **facts)


def remedy(game: Game, slip: Slip) -> str:
    """The choice that really cost. The better line's first move alone would mislead if the player made it next."""
    before = game.rewind(slip.turns)
    score = before.cost + slip.better.cost
    move = text.label(game.rules, before.position.after(slip.lead_in), slip.instead)
    if slip.twin:
        card, source, target = slip.twin
        return _OTHER_TWIN[source == RESERVE, target == UP](card=card, fan=source, score=score)
    if not slip.came_next and slip.lead_in:
        return tr("**{move}** wins with a score of {score}, once the safe cards are home.", move=move, score=score)
    if not slip.came_next:
        return tr("**{move}** wins with a score of {score}.", move=move, score=score)
    if slip.needless:
        card = slip.needless[-1].card
        return tr("Doing without that move of the {card} wins with a score of {score}.", card=card, score=score)
    return tr(
        "It came too soon: the other way round, with **{move}** first, wins with a score of {score}.",
        move=move,
        score=score,
    )
