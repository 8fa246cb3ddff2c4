"""Puzzles, and a server's ladder of ratings."""

from dataclasses import replace

from bot import ui
from bot.buttons import actions
from bot.names import plain
from bot.reply import Reply
from bot.screens.game import board
from bot.screens.server.leaderboard import medal
from engine.rules import Rules
from play.game import acts
from play.game.sitting import Sitting
from play.offers import Act, Offer
from play.player import Player
from play.puzzle import choosing, record
from play.puzzle.record import Rung
from play.server import names


async def puzzle(player: Player, rules: Rules | None) -> Reply:
    return await board.new_message(await choosing.next_puzzle(player, rules))


async def next_puzzle(sitting: Sitting) -> Reply:
    return replace(await board.new_message(await acts.go_on(sitting, Offer(Act.PUZZLE))), replace=True)


async def ladder(player: Player, page: int = 0) -> Reply:
    found = await record.ladder_of(player, page)

    def line(rung: Rung) -> str:
        written = f"{medal(rung.place)} {plain(rung.name)} · rated **{rung.rating}**"
        return f"{written} ← you" if rung == found.own else written

    lines = ["### 🧩 Puzzle ladder", *map(line, found.rungs)]
    if found.is_hidden:
        lines.append(f"You are not listed. {names.HIDDEN}")
    elif not found.own:
        lines.append("You are not on it yet.")
    elif found.own not in found.rungs:
        lines += ["⋯", line(found.own)]
    lines.append("-# It lists those who play puzzles in this server, once about 15 puzzles have settled their rating.")
    pager = [
        ui.button("Previous", actions.LADDER(max(found.page - 1, 0)), disabled=found.page == 0),
        ui.button("Next", actions.LADDER(found.page + 1), disabled=found.page == found.last_page),
    ]
    onward = [ui.button("Play a puzzle", actions.PUZZLE(None), ui.PRIMARY)]
    return Reply([ui.text("\n".join(lines)), *ui.rows(pager if found.last_page else []), ui.row(onward)])


async def turn_page(player: Player, page: int) -> Reply:
    return replace(await ladder(player, page), replace=True)
