"""A practice game is played for its own sake."""

from functools import partial

from data import history, standings
from language import Phrase, Plural
from play.game.open_game import OpenGame
from play.game.screens import Ended
from play.modes.base import Mode, ended
from play.notices import Notice, WithFields
from play.offers import Act, Offer

FIRST_BEST = Phrase("⭐ Your first win without help!")
BEST_BEATEN = Phrase("⭐ Your best win yet!")
BEST_EQUALLED = Phrase("⭐ That equals your best win.")
SERVERS_BEST = Phrase("-# Nobody in this server has done better on this deal.")


class BestInServer(WithFields):
    words = Plural(
        "-# This server's best on this deal: {count} move, by {name:name}",
        "-# This server's best on this deal: {count} moves, by {name:name}",
    )
    count: int
    name: str


class Practice(Mode):
    follows_coach_setting = True

    @property
    def takes_entries(self) -> bool:
        return True

    async def ending(self, opened: OpenGame) -> Ended:
        lines = [*await personal_best(opened), *await _servers_best(opened)]
        offers = [Offer(Act.REVIEW), Offer(Act.PLAY_AGAIN)]
        if opened.saved.won and opened.player.may_post and not opened.player.is_alone:
            offers.append(Offer(Act.CHALLENGE))
        return ended(opened, lines, offers)


async def _servers_best(opened: OpenGame) -> list[Notice]:
    """A win is praised as the server's best only if someone else there has won the deal too."""
    player, game = opened.player, opened.game
    if not (opened.saved.won and player.server):
        return []
    find_best = partial(standings.best_score, player.db.read, player.server, game.rules.id, game.deal)
    if (best := await find_best()) and best.game_id != opened.saved.id:
        return [BestInServer(best.cost, best.name)]
    return [SERVERS_BEST] if best and await find_best(apart_from=player.id) else []


async def personal_best(opened: OpenGame) -> list[Notice]:
    """Praises a win without help that is as close to par as any of the player's others in that game."""
    saved = opened.saved
    if not saved.won or saved.assisted or saved.par is None:
        return []
    best = await history.best_against_par(opened.player.db.read, saved.player, saved.game.rules.id, saved.id)
    over_par = saved.game.cost - saved.par.moves
    if best is None:
        return [FIRST_BEST]
    return [] if over_par > best else [BEST_EQUALLED if over_par == best else BEST_BEATEN]
