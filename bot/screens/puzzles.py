"""Starting a puzzle."""

from dataclasses import replace

from bot.reply import Reply
from bot.screens.game import board
from engine.rules.base import Rules
from play.game import acts
from play.game.open_game import OpenGame
from play.offers import Act, Offer
from play.player import Player
from play.puzzle import choosing


async def puzzle(player: Player, rules: Rules | None) -> Reply:
    return await board.new_message(await choosing.next_puzzle(player, rules))


async def next_puzzle(opened: OpenGame) -> Reply:
    return replace(await board.new_message(await acts.go_on(opened, Offer(Act.PUZZLE))), replace=True)
