"""How far the racers have got. Each has a lane, which a racer's board and the race's scoreboard show as a bar."""

from data.games import SavedGame
from play.match import matches
from play.match.matches import Entrant, Match
from play.notices import Lane
from play.player import Player

LEADERS = 3  # A racer's board shows this many rivals.


def lane_of(entrant: Entrant, match: Match) -> Lane:
    return Lane(entrant.name, entrant.sent_home, len(match.rules.pack), entrant.gave_up)


async def seen_by(racer: Player, saved: SavedGame, match: Match) -> tuple[Lane, ...]:
    """Returns the leading rivals' lanes and the racer's own, the furthest first. Those who gave up come last."""
    scores, cards = await matches.scoreboard_for(racer, match), len(match.rules.pack)
    own = Lane("", cards - saved.game.position.cards_left, cards, bool(saved.outcome) and not saved.won, is_own=True)
    ranked = [*(entrant for _, entrant in scores.finished), *scores.unfinished]
    leaders = [entrant.player for entrant in ranked if entrant.player != racer.id][:LEADERS]
    lanes = [
        own if entrant.player == racer.id else lane_of(entrant, match)
        for entrant in ranked
        if entrant.player in (racer.id, *leaders)
    ]
    return tuple(lanes if own in lanes else [*lanes, own])  # A hidden racer is not ranked.
