"""Beginning a game, or bringing one back."""

from dataclasses import replace

from bot import ui
from bot.buttons import actions
from bot.reply import Reply, note
from bot.screens.game.presenting import new_message
from bot.screens.server.shared_puzzle import post
from engine.results.findings import Difficulty
from engine.rules.base import Rules
from language import speaking, tr
from play.game import resume as unfinished
from play.game import starting
from play.game.open_game import NotYours
from play.game.starting import NewGame
from play.player import Player
from play.puzzle import choosing, posting


async def start(player: Player, wanted: NewGame, deal: str | None = None) -> Reply:
    begun = await starting.start(player, wanted, deal)
    # A shared board is public even while its deal is being found, so it speaks the server's language.
    with speaking(player.public_language if wanted.together else player.language):
        return await new_message(begun, private=starting.is_private(player, wanted.private))


async def new_game(player: Player, rules: Rules, difficulty: Difficulty | None, private: bool) -> Reply:
    return await start(player, NewGame(rules, difficulty, private))


async def play_together(player: Player, rules: Rules, difficulty: Difficulty | None) -> Reply:
    """The new board is public even if the button was on a private message."""
    return await start(replace(player, in_private=False), NewGame(rules, difficulty, together=True))


async def numbered_game(player: Player, rules: Rules, deal: int) -> Reply:
    return await new_message(await starting.numbered_game(player, NewGame(rules), deal))


async def same_deal(player: Player, rules: Rules, deal: int) -> Reply:
    """The new board is public, like the one that the player tapped, although this button is on a private note."""
    return await numbered_game(replace(player, in_private=False), rules, deal)


def invitation(refusal: NotYours) -> Reply:
    rules = refusal.rules
    if refusal.deal:
        offer = ui.button(tr("Play this deal"), actions.SAME_DEAL(rules, refusal.deal), ui.PRIMARY)
    else:
        offer = ui.button(tr("Play {game}", game=rules.name), actions.NEW_GAME(rules, None, True), ui.PRIMARY)
    return note(str(refusal), offer)


async def puzzle(player: Player, rules: Rules | None) -> Reply:
    return await new_message(await choosing.next_puzzle(player, rules))


async def shared_puzzle(player: Player, post_id: int) -> Reply:
    """The tap also brings the post up to date, because in some places nothing else can."""
    posted = await posting.find(player, post_id)
    return replace(post(posted), replace=True, also=[await new_message(await posting.try_it(player, posted))])


async def resume(player: Player, choice: str) -> Reply:
    return await new_message(await unfinished.resume(player, choice))


async def suggest_games(player: Player, typed: str) -> list[tuple[str, str]]:
    found = await unfinished.find(player, typed, ui.MAX_OPTIONS)
    return [(unfinished.name_of(game), unfinished.key_of(game)) for game in found]
