"""A game's board in a message of its own."""

from dataclasses import replace

from bot import ui
from bot.buttons import actions
from bot.reply import Reply, note, waiting
from bot.screens.game import board, ending
from engine.findings import Difficulty
from engine.rules import Rules
from play.answers import Slow
from play.game import starting
from play.game.sitting import NotYours, Sitting, unchanged
from play.game.starting import NewGame
from play.player import Player


async def start(player: Player, wanted: NewGame, deal: str | None = None) -> Reply:
    begun = await starting.start(player, wanted, deal)
    if isinstance(begun, Slow):
        finding = "You have had every such deal that I know. Finding a new one…"
        return waiting(finding, begun, new_message, starting.is_private(player, wanted.private))
    return await new_message(begun)


async def new_game(player: Player, rules: Rules, difficulty: Difficulty | None, private: bool) -> Reply:
    return await start(player, NewGame(rules, difficulty, private))


async def play_together(player: Player, rules: Rules, difficulty: Difficulty | None) -> Reply:
    return await start(player, NewGame(rules, difficulty, together=True))


async def numbered_game(player: Player, rules: Rules, deal: int) -> Reply:
    return await new_message(await starting.numbered_game(player, NewGame(rules), deal))


async def same_deal(player: Player, rules: Rules, deal: int) -> Reply:
    """Its button is on a private note, but this began with a tap on a public board."""
    return await numbered_game(replace(player, in_private=False), rules, deal)


async def new_message(sitting: Sitting, notice: str = "", offer: ui.Component | None = None) -> Reply:
    """A deal that has no rating yet gets one."""

    async def rated(_: None) -> Reply:
        return board.in_play(await unchanged(sitting), notice)

    if sitting.saved.outcome:
        reply = await ending.finished(sitting)
    elif sitting.saved.verdict:
        reply = board.in_play(sitting, notice, offer=offer)
    else:
        checking = "⏳ Checking whether this deal can be won. Play on meanwhile."
        reply = board.thinking(sitting, checking, starting.check_deal(sitting), rated)
    return replace(reply, replace=False)


def invitation(refusal: NotYours) -> Reply:
    rules = refusal.rules
    if refusal.deal:
        offer = ui.button("Play this deal", actions.SAME_DEAL(rules, refusal.deal), ui.PRIMARY)
    else:
        offer = ui.button(f"Play {rules.name}", actions.NEW_GAME(rules, None, True), ui.PRIMARY)
    return note(str(refusal), offer)
