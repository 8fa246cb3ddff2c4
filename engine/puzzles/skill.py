"""Ratings of players and puzzles, and which puzzle suits a player. `benchmarks/ladder.py` measures how they do."""

from math import log, sqrt
from typing import NamedTuple

from openskill.models import BradleyTerryFull

from engine.puzzles.rating import EASY_BELOW, NEWCOMER, TENFOLD

PLAYER_DOUBT, PUZZLE_DOUBT, SETTLED_DOUBT = 300, 100, 140  # a doubt is the standard deviation of a rating
FLOOR = 100  # no player's rating falls below this
DRIFT = 12  # a player's true skill may change by about this with each puzzle, so a settled rating can still climb
LEAST_SETTLING = 2  # each attempt takes at least this much off an unsettled player's doubt
EASIER_BY = 150  # a settled player's puzzles are rated this far below them, so that they solve about two in three
CAUTION = 1.6  # an unsettled player's puzzles are easier by this much more for each point of doubt still to go
NEAR = 100  # a puzzle suits a player if its rating is within this of the ideal
HARD_ENOUGH = 1400  # no puzzle with at least this rating counts as too easy for anyone
# This beta gives the scale of `rating.chance`. With the default gamma, ratings would take 50% longer to settle.
_MODEL = BradleyTerryFull(beta=TENFOLD / log(10) / sqrt(2), tau=0, gamma=lambda *_: 1)


class Skill(NamedTuple):
    rating: float = NEWCOMER
    doubt: float = PLAYER_DOUBT

    @property
    def is_settled(self) -> bool:
        return self.doubt <= SETTLED_DOUBT

    @property
    def suited_by(self) -> float:
        """The ideal rating for the player's next puzzle."""
        return self.rating - EASIER_BY - CAUTION * max(0, self.doubt - SETTLED_DOUBT)

    def is_suited_by(self, puzzle_rating: float) -> bool:
        return min(self.suited_by - NEAR, HARD_ENOUGH) <= puzzle_rating < max(self.suited_by + NEAR, EASY_BELOW)

    @property
    def puzzles_to_settle(self) -> int:
        """About how many more rated puzzles the player needs before their rating is settled, or 0 if it is."""
        skill, needed = self, 0
        while not skill.is_settled:
            skill, _ = after_attempt(skill, Skill(skill.suited_by, PUZZLE_DOUBT), solved=True)
            needed += 1
        return needed


def after_attempt(player: Skill, puzzle: Skill, *, solved: bool) -> tuple[Skill, Skill]:
    """Return the player's and the puzzle's new ratings. Only a settled player moves a puzzle's."""
    teams = [[_MODEL.rating(player.rating, sqrt(player.doubt**2 + DRIFT**2))], [_MODEL.rating(*puzzle)]]
    (own,), (other,) = _MODEL.rate(teams, ranks=[1, 2] if solved else [2, 1])
    # When every result is a foregone conclusion, the drift would raise the doubt and so unsettle the rating.
    doubt = min(own.sigma, max(SETTLED_DOUBT, player.doubt - LEAST_SETTLING))
    return Skill(max(FLOOR, own.mu), doubt), Skill(other.mu, other.sigma) if player.is_settled else puzzle
