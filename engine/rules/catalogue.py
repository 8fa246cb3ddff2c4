"""Lists every game that can be played."""

import re

from engine.errors import Refusal
from engine.rules.base import Rules
from engine.rules.cards import HEARTS
from engine.rules.fans import Fans
from engine.rules.freecell import FreeCell
from engine.rules.garden import Garden
from language import tr

WILDFLOWER = Garden("wildflower", "Wildflower")
BUFFALO_BILL = Fans("buffalo-bill", "Buffalo Bill")
MINI_WILDFLOWER = Garden("mini-wildflower", "Mini Wildflower", top_rank=7, reserve_cards=4)
MINI_BUFFALO_BILL = Fans("mini-buffalo-bill", "Mini Buffalo Bill", suits=(HEARTS,), fans=6)
FREECELL = FreeCell("freecell", "FreeCell")
MINI_FREECELL = FreeCell("mini-freecell", "Mini FreeCell", top_rank=7, columns=6, cells=2)
FLOWER_GARDEN = Garden("flower-garden", "Flower Garden", runs_move=False)
LITTLE_BILLIE = Fans("little-billie", "Little Billie", fans=24)

MAIN_GAMES = WILDFLOWER, BUFFALO_BILL, FREECELL
_MINIS = MINI_WILDFLOWER, MINI_BUFFALO_BILL, MINI_FREECELL
GAMES: dict[str, Rules] = {rules.id: rules for rules in (*MAIN_GAMES, *_MINIS, FLOWER_GARDEN, LITTLE_BILLIE)}
DAILY_GAMES: tuple[Rules, ...] = (MINI_WILDFLOWER, *MAIN_GAMES)


def first_daily_of(rules: Rules) -> Rules:
    """Returns the first game of the same family that has a daily."""
    return next(daily for daily in DAILY_GAMES if type(daily) is type(rules))


def find_game(name: str) -> Rules:
    if rules := GAMES.get("-".join(re.findall("[a-z0-9]+", name.lower()))):
        return rules
    raise Refusal(tr("There is no such game. Choose one of: {games}.", games=", ".join(GAMES)))
