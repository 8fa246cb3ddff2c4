"""The daily post's Remind me button."""

from bot import ui
from bot.buttons import actions
from bot.reply import Reply, note
from language import plural, tr
from play.player import Player
from play.server import names, reminders


async def remind_me(player: Player) -> Reply:
    """Everyone sees the same button, so the answer shows the player's own state, and only the answer can stop it."""
    await names.check_may_appear(player)
    if await reminders.is_on(player):
        state = tr("Your reminder is already on.")
    else:
        await reminders.start(player)
        state = tr("Your reminder is on.")
    terms = plural(
        "The daily post will mention you, until you go {count} day without playing.",
        "The daily post will mention you, until you go {count} days without playing.",
        reminders.IDLE_DAYS,
    )
    return note(
        f"🔔 {state} {terms}",
        ui.button(tr("Stop reminding me"), actions.STOP_REMINDING()),
    )


async def stop_reminding(player: Player) -> Reply:
    await reminders.stop(player)
    again = ui.button(tr("Remind me"), actions.REMIND_ME())
    return note(tr("🔕 Your reminder is off. The daily post will no longer mention you."), again, replace=True)
