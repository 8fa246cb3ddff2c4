"""A practice game is played for its own sake."""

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
        player, game = opened.player, opened.game
        lines, offers = await personal_best(opened), [Offer(Act.REVIEW), Offer(Act.PLAY_AGAIN)]
        if opened.saved.won and player.may_post:
            offers.append(Offer(Act.CHALLENGE))
        if opened.saved.won and player.server:
            best = await standings.best_score(player.db.read, player.server, game.rules.id, game.deal)
            if best:
                lines.append(SERVERS_BEST if best.game_id == opened.saved.id else BestInServer(best.cost, best.name))
        return ended(opened, lines, offers)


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
