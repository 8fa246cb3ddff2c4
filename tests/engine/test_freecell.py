import pytest

from engine.rules.catalogue import FREECELL, MINI_FREECELL


def written(position):
    return " | ".join(" ".join(card.code for card in column) for column in position.piles)


@pytest.mark.parametrize(
    ("rules", "deal", "begins"),
    [
        (
            FREECELL,
            1,
            "JD KD 2S 4C 3S 6D 6S | 2D KC KS 5C TD 8S 9C | 9H 9S 9D TS 4S 8D 2H | JC 5S QD QH TH QS 6H | "
            "5D AD JS 4H 8H 6C | 7H QC AS AC 2C 3D | 7C KH AH 4D JH 8C | 5H 3H 3C 7S 7D TC",
        ),
        (FREECELL, 1_000_000, "2D 9C KD JD 3H TC TS | 6H 3D 5H 7S 4S AS AH"),
        (
            MINI_FREECELL,
            1,
            "2D AD 4C 3S 3D | 5D 3H 5C 4S 6S | 7H 2S 4H 2C 2H | 7C AS AC 7D 6H | 5H AH 4D 6D | 5S 3C 7S 6C",
        ),
    ],
)
def test_deals_are_microsofts(rules, deal, begins):
    assert written(rules.deal(deal)).startswith(begins)
