"""What was wrong with a turn, in words."""

from engine.findings import Slip
from engine.game import Game
from render import text
from render.families import family_of
from render.parts.words import place_name


def effect(slip: Slip) -> str:
    if slip.extra_cost is None:
        return "lost the game" if slip.proven else "is where I last know of a win"
    return f"cost you {slip.extra_cost}" if slip.proven else f"seems to have cost you {slip.extra_cost}"


def remedy(game: Game, slip: Slip) -> str:
    """The choice that really cost. The better line's first move alone would mislead if the player made it next."""
    before, rules = game.rewind(slip.turns), game.rules
    wins = f"wins with a score of {before.cost + slip.better.cost}"
    instead = f"**{text.label(rules, before.position.after(slip.lead_in), slip.instead)}**"
    if twin := slip.twin:
        way = family_of(rules).words.home_words[twin.target]
        return f"Sending the other {twin.card}, from {place_name(rules, twin.source)}, {way} instead {wins}."
    if not slip.came_next:
        return f"{instead} {wins}, once the safe cards are home." if slip.lead_in else f"{instead} {wins}."
    if slip.needless:
        return f"Doing without that move of the {slip.needless[-1].card} {wins}."
    return f"It came too soon: the other way round, with {instead} first, {wins}."
