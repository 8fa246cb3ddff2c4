"""A player's own mistakes, which come back as unrated puzzles."""

from functools import lru_cache

from data import puzzles
from data.puzzles import Attempt
from engine.days import DAY
from engine.puzzles.puzzle import Puzzle
from engine.results.findings import Slip
from engine.rules.game import Game
from engine.rules.plans import next_decision, next_tap, rest_of
from play.game.open_game import OpenGame
from play.player import Player
from play.puzzle import scoring

MOST_TAPS = 8  # A mistake that takes more taps to win is solved by one good choice.


async def keep(player: Player, game: Game, slip: Slip) -> None:
    """The position before the slip comes back from tomorrow, to be won as the solver would win it."""
    before = game.rewind(slip.turns)
    mistake = Puzzle(before.rules, before.deal, before.steps, slip.better.line, rating=0, themes=())
    await puzzles.add(player.db.write, mistake, player.id, await player.core.calendar.today() + DAY)


async def drop(opened: OpenGame, attempt: Attempt) -> None:
    async with opened.player.db.transaction() as sql:
        await scoring.decide(sql, attempt.game_id, solved=False)
        await puzzles.set_due(sql, attempt.stocked.id, None)


@lru_cache(maxsize=256)
def is_long(mistake: Puzzle) -> bool:
    game, plan = mistake.game, mistake.game.moves + mistake.line
    for _ in range(MOST_TAPS):
        if not (rest := rest_of(plan, game)):
            break
        game = game.play(next_tap(game.rules, game.position, rest))
    return game.position.cards_left > 0


def is_past_choice(mistake: Puzzle, game: Game) -> bool:
    """Tells whether the player has made a move, or has sent home the card that the better win begins with."""
    start = mistake.game
    better = next_decision(start.rules, start.position, mistake.line)[-1]
    return game.cost > start.cost or better in game.moves[len(start.moves) :]
