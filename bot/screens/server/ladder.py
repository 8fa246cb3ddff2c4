"""A server's ladder of puzzle ratings."""

from dataclasses import replace

from bot import ui
from bot.buttons import actions
from bot.names import plain
from bot.reply import Reply
from bot.screens.server.leaderboard import NOT_LISTED, YOU, medal, pager
from language import plural, tr
from play.player import Player
from play.puzzle import record
from play.puzzle.record import Ladder, Rung
from play.server import names
from play.server.leaderboards import Period


async def ladder(player: Player, page: int = 0) -> Reply:
    found = await record.ladder_of(player, page)
    lines = [tr("### 🧩 Puzzle ladder")]
    lines += [f"{_written(rung)} {YOU}" if rung == found.own else _written(rung) for rung in found.rungs]
    if not found.rungs:
        lines.append(tr("Nobody is on the ladder yet."))
    if found.is_hidden:
        lines.append(f"{NOT_LISTED} {names.HIDDEN}")
    elif not found.own:
        lines.append(_way_onto(found))
    elif found.own not in found.rungs:
        lines += ["⋯", f"{_written(found.own)} {YOU}"]
    buttons = [
        ui.button(tr("Play a puzzle"), actions.PUZZLE(None), ui.PRIMARY),
        ui.button(tr("Daily leaderboards"), actions.PAGE(None, found.dailies_period or Period.TODAY, 0)),
    ]
    return Reply([ui.text("\n".join(lines)), *pager(found.page, found.last_page, actions.LADDER), ui.row(buttons)])


async def turn_page(player: Player, page: int) -> Reply:
    return replace(await ladder(player, page), replace=True)


def _written(rung: Rung) -> str:
    return tr("{place} {name} · rated **{rating}**", place=medal(rung.place), name=plain(rung.name), rating=rung.rating)


def _way_onto(ladder: Ladder) -> str:
    """Tells a player who is not on the ladder what it would take."""
    if ladder.rating is None:
        return plural(
            "Play about {count} puzzle to get a rating and join it.",
            "Play about {count} puzzles to get a rating and join it.",
            ladder.puzzles_to_settle,
        )
    if not ladder.puzzles_to_settle:
        return tr("Your rating is **{rating}**. Play one puzzle in this server to join.", rating=ladder.rating)
    return plural(
        "Your rating is **{rating}** so far. You join when it settles, in about {count} more puzzle.",
        "Your rating is **{rating}** so far. You join when it settles, in about {count} more puzzles.",
        ladder.puzzles_to_settle,
        rating=ladder.rating,
    )
