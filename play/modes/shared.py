"""On a shared board, everyone in one channel can move."""

from dataclasses import replace

from data import shared
from data.database import Sql
from data.games import SavedGame
from engine.rules.base import Rules
from language import Phrase, Plural, tr
from play.game.open_game import OpenGame
from play.game.screens import Ended, Playing
from play.game.starting import NewGame
from play.modes.base import Mode, ended
from play.notices import GaveUp, WithFields
from play.offers import Act, Offer
from play.player import Player
from play.server import names


class AnyoneCanMove(WithFields):
    words = Plural(
        "🤝 Anyone here can move.\n{count} card to send home.", "🤝 Anyone here can move.\n{count} cards to send home."
    )
    count: int


class LastMoveBy(AnyoneCanMove):
    words = Plural(
        "🤝 Last move by {name:name}.\n{count} card to go. Anyone can move.",
        "🤝 Last move by {name:name}.\n{count} cards to go. Anyone can move.",
    )
    name: str


class GivenUp(GaveUp):
    words = Plural(
        "**This game was given up** with {count} card to go.", "**This game was given up** with {count} cards to go."
    )


class PlayedBy(WithFields):
    words = Phrase("🤝 Played by {names:names}.")
    names: list[str]


class Shared(Mode):
    is_shared = notes_every_turn = always_autoplays = True
    cost_of_help = Phrase("This board will be marked as assisted, and so will any game of yours on this deal.")
    cost_of_giving_up = Phrase("It ends for everyone.")
    too_late = Phrase("The board had just changed,\nso that was not played.")

    def title(self, rules: Rules) -> str:
        return tr("{game} together", game=rules.name)

    def may_move(self, saved: SavedGame, player: Player) -> bool:
        return saved.channel == player.channel

    def may_end(self, saved: SavedGame, player: Player) -> bool:
        return saved.player in (player.id, shared.NOBODY) or player.may_moderate

    async def note_turn(self, sql: Sql, saved: SavedGame, player: Player, *, is_move: bool) -> None:
        if is_move:
            await names.keep(sql, player)
            await shared.add_mover(sql, saved.id, player.id, saved.revision)

    async def after_turn(self, saved: SavedGame, player: Player) -> None:
        player.core.last_to_act[saved.id] = player.id

    async def in_play(self, opened: OpenGame) -> Playing:
        """The board names the last mover only until someone undoes or redoes a move."""
        saved, cards = opened.saved, opened.game.position.cards_left
        mover = await shared.mover_at(opened.player.db.instant, saved.id, saved.revision)
        name = mover and (await names.called(opened.player, [mover])).get(mover)
        return Playing(opened, LastMoveBy(cards, name) if name else AnyoneCanMove(cards))

    async def ending(self, opened: OpenGame) -> Ended:
        credited = await opened.credited_names()
        again = Act.PLAY_AGAIN if opened.is_everyones or opened.player.may_post else Act.PRACTISE
        usual = ended(opened, [PlayedBy(credited)] if credited else [], [Offer(Act.REVIEW), Offer(again)])
        return usual if opened.saved.won else replace(usual, headline=GivenUp(opened.game.position.cards_left))

    def another_like(self, saved: SavedGame) -> NewGame:
        return NewGame(saved.game.rules, saved.asked, together=True)

    async def players(self, opened: OpenGame) -> list[int]:
        return await shared.movers(opened.player.db.instant, opened.saved.id)
