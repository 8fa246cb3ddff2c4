"""A server's ladder of puzzle ratings."""

from dataclasses import replace

from bot import ui
from bot.buttons import actions
from bot.names import plain
from bot.reply import Reply
from bot.screens.server.leaderboard import NOT_LISTED, YOU, medal
from language import tr, tr_as
from play.player import Player
from play.puzzle import record
from play.puzzle.record import Rung
from play.server import names


async def ladder(player: Player, page: int = 0) -> Reply:
    found = await record.ladder_of(player, page)

    def line(rung: Rung) -> str:
        written = tr(
            "{place} {name} · rated **{rating}**", place=medal(rung.place), name=plain(rung.name), rating=rung.rating
        )
        return f"{written} {YOU}" if rung == found.own else written

    lines = [tr("### 🧩 Puzzle ladder"), *map(line, found.rungs)]
    if found.is_hidden:
        lines.append(f"{NOT_LISTED} {names.HIDDEN}")
    elif not found.own:
        lines.append(tr("You are not on it yet."))
    elif found.own not in found.rungs:
        lines += ["⋯", line(found.own)]
    lines.append(
        tr("-# It lists those who play puzzles in this server, once about 15 puzzles have settled their rating.")
    )
    pager = [
        ui.button(tr_as("page", "Previous"), actions.LADDER(max(found.page - 1, 0)), disabled=found.page == 0),
        ui.button(tr_as("page", "Next"), actions.LADDER(found.page + 1), disabled=found.page == found.last_page),
    ]
    onward = [ui.button(tr("Play a puzzle"), actions.PUZZLE(None), ui.PRIMARY)]
    return Reply([ui.text("\n".join(lines)), *ui.rows(pager if found.last_page else []), ui.row(onward)])


async def turn_page(player: Player, page: int) -> Reply:
    return replace(await ladder(player, page), replace=True)
