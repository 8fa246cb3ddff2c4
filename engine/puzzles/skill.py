"""Ratings of players and puzzles, and which puzzle suits a player. `python -m benchmarks.ladder` shows how they do."""

from math import log, sqrt
from typing import NamedTuple

from openskill.models import BradleyTerryFull

from engine.puzzles.rating import NEWCOMER, TENFOLD

PLAYER_DOUBT, PUZZLE_DOUBT, SETTLED_DOUBT = 300, 100, 140
FLOOR = 100
DRIFT = 12  # of a player's true rating with each puzzle, so that a settled one can still climb
EASIER_BY = 150  # than a settled player. It would be 120 for two in three, if puzzles' ratings were exact
CAUTION = 1.6  # and by this much more for each point of doubt that is still to go
# Beta puts it on the scale of `rating.chance`. The usual gamma would keep a rating unsettled for half as long again.
_MODEL = BradleyTerryFull(beta=TENFOLD / log(10) / sqrt(2), tau=0, gamma=lambda *_: 1)


class Skill(NamedTuple):
    rating: float = NEWCOMER
    doubt: float = PLAYER_DOUBT

    @property
    def is_settled(self) -> bool:
        return self.doubt <= SETTLED_DOUBT

    @property
    def suited_by(self) -> float:
        """The rating of the puzzle to give next."""
        return self.rating - EASIER_BY - CAUTION * max(0, self.doubt - SETTLED_DOUBT)

    @property
    def puzzles_to_settle(self) -> int:
        """About how many more rated puzzles the player needs before their rating is settled, or 0 if it is."""
        skill, needed = self, 0
        while not skill.is_settled:
            skill, _ = after_attempt(skill, Skill(skill.suited_by, PUZZLE_DOUBT), solved=True)
            needed += 1
        return needed


def after_attempt(player: Skill, puzzle: Skill, *, solved: bool) -> tuple[Skill, Skill]:
    """Both new ratings. A player whose own is unsettled does not move the puzzle's."""
    teams = [[_MODEL.rating(player.rating, sqrt(player.doubt**2 + DRIFT**2))], [_MODEL.rating(*puzzle)]]
    (own,), (other,) = _MODEL.rate(teams, ranks=[1, 2] if solved else [2, 1])
    return Skill(max(FLOOR, own.mu), own.sigma), Skill(other.mu, other.sigma) if player.is_settled else puzzle
