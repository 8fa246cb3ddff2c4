"""Ending a match early, after a private question."""

from bot import ui
from bot.buttons import actions
from bot.reply import Reply, note
from bot.screens.tournament import wording
from language import tr
from play.match import matches
from play.match.matches import MatchKind
from play.player import Player
from play.tournament import standings


async def ask(player: Player, match_id: int) -> Reply:
    match = await matches.check_may_end(player.db.read, player, match_id)
    keep = ui.button(tr("Keep it open"), actions.KEEP_OPEN(), ui.PRIMARY)
    end = ui.button(tr("End it now"), actions.END_MATCH(match.id, False), ui.DANGER)
    question = tr("**End it now?** The standings become final, and Review opens. Unfinished games will not count.")
    if match.kind is not MatchKind.TOURNAMENT:
        return note(question, keep, end)
    _, plan = await standings.load(player.db.read, match.id)
    heading = wording.heading(plan)
    # Note: It calls a tournament off.
    cancel = ui.button(tr("Cancel tournament"), actions.END_MATCH(match.id, True), ui.DANGER)
    if player.core.calendar.now() < match.starts_at:
        return note("\n".join([heading, tr("**Cancel this tournament?** It has not started yet.")]), keep, cancel)
    lines = [heading, question, tr("Or cancel it, so that nobody wins.")]
    return Reply([ui.text("\n".join(lines)), ui.row([keep, end]), ui.row([cancel])])


async def end(player: Player, match_id: int, cancel: bool) -> Reply:
    await matches.end_early(player, match_id, cancel=cancel)
    return note(tr("The tournament is cancelled.") if cancel else tr("It has ended."), replace=True)


async def keep_open(_: Player) -> Reply:
    return note(tr("Nothing has changed."), replace=True)
