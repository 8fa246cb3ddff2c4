"""The daily post's Remind me button."""

from bot import ui
from bot.buttons import actions
from bot.reply import Reply, note
from language import plural, tr
from play.player import Player
from play.server import names, reminders


async def remind_me(player: Player) -> Reply:
    """Turn the reminder on. Everyone sees the same button, so only its private answer offers to turn it off."""
    await names.check_may_appear(player)
    is_on, stop = await reminders.is_on(player), ui.button(tr("Stop reminding me"), actions.STOP_REMINDING())
    if not await reminders.is_post_on(player):
        is_off = tr("This server's daily post is off, so it cannot remind you. A manager can turn it on.")
        return note(is_off, stop) if is_on else note(is_off)
    if is_on:
        state = tr("Your reminder is already on.")
    else:
        await reminders.start(player)
        state = tr("Your reminder is on.")
    terms = plural(
        "The daily post will mention you, until you go {count} day without playing.",
        "The daily post will mention you, until you go {count} days without playing.",
        reminders.IDLE_DAYS,
    )
    return note(f"🔔 {state} {terms}", stop)


async def stop_reminding(player: Player) -> Reply:
    await reminders.stop(player)
    again = ui.button(tr("Remind me"), actions.REMIND_ME())
    return note(tr("🔕 Your reminder is off. The daily post will no longer mention you."), again, replace=True)
