"""Turns a deal number into a shuffled pack. The shuffles are the same as PySolFC's."""

import re
import secrets

from pysol_cards.cards import ms_rearrange
from pysol_cards.random import LCRandom31, MTRandom

from engine.errors import Refusal
from engine.pasted import pattern_of, tidied
from engine.rules.cards import DECK, Card
from language import Phrase, tr

DEAL_DIGITS = 20
LAST_DEAL = 10**DEAL_DIGITS - 1
LAST_MICROSOFT_DEAL = 31999  # in PySolFC, for any game but FreeCell
DEAL = Phrase("Deal {number}")
# Digits are grouped only in threes, so that a list such as 1,2,3 is never taken for one number.
_WRITTEN_DEAL = re.compile(
    r"(?:(?:deal|game|number|no\.?|#) ?)*(?P<digits>\d+|\d{1,3}(?P<gap>[,. ])\d{3}(?:(?P=gap)\d{3})*) ?\.?"
)


def shuffled(deal: int, decks: int, last_microsoft_deal: int) -> list[Card]:
    """Returns the pack in the order in which it is dealt. Low numbers use Microsoft's shuffle."""
    pack = list(DECK * decks)
    if deal <= last_microsoft_deal:
        return list(reversed(LCRandom31(deal).shuffle(ms_rearrange(pack))))
    return list(reversed(MTRandom(deal).shuffle(pack)))


def parse_deal(text: str) -> int:
    """Reads a deal number as people write it: 1234, Deal 1234, #1234, 1,234, 1 234."""
    text = tidied(text)
    as_shown = pattern_of(DEAL.template(), {"number": r"[#\d,. ]+"}).fullmatch(text)
    written = _WRITTEN_DEAL.fullmatch(as_shown["number"].strip() if as_shown else text)
    digits = re.sub(r"\D", "", written["digits"]).lstrip("0") if written else ""
    if not (0 < len(digits) <= DEAL_DIGITS and int(digits)):
        raise Refusal(
            tr("A deal is a whole number from 1 up, of at most {most} digits, such as 1234.", most=DEAL_DIGITS)
        )
    return int(digits)


def random_deal(below: int = LAST_DEAL + 1) -> int:
    """Picks a deal number that nobody can predict."""
    return 1 + secrets.randbelow(below - 1)
