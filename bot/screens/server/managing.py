"""/solitaire daily-post."""

from bot.reply import Reply, note, waiting
from engine.errors import Refusal
from play.answers import Slow
from play.player import Player
from play.server import posts
from play.server.posts import Delayed, Publisher, Refused, Status
from render.wording import counted


async def daily_post(manager: Player, publisher: Publisher, channel: int | None, hour: int | None, off: bool) -> Reply:
    if off:
        await posts.turn_off(manager)
    elif channel:
        turning_on = posts.turn_on(manager, publisher, channel, hour)

        async def try_it() -> Player:
            try:
                await turning_on.wait()
            except (Delayed, Refused) as problem:
                raise Refusal(f"I cannot post in <#{channel}>, so nothing has changed. {problem}.") from None
            return manager

        return waiting(f"Checking that I can post in <#{channel}>…", Slow(try_it), _status)
    elif hour is not None:
        await posts.set_hour(manager, hour)
    return await _status(manager)


async def _status(manager: Player) -> Reply:
    status = await posts.status(manager)
    lines = [_state(status, manager.core.calendar.zone.key)]
    if status.settings and status.latest and not status.latest.pictured:
        lines.append("⚠️ It goes without this server's garden. Grant me **Attach Files** in that channel to show it.")
    lines.append(f"This week, {counted(status.players_this_week, 'member')} played a daily here.")
    return note("\n".join(lines))


def _state(status: Status, zone: str) -> str:
    settings, post = status.settings, status.latest
    if not settings:
        return "The daily post is off. Give a `channel` to turn it on."
    where, when = f"<#{settings.channel}>", f"{settings.hour:02}:00 (`{zone}`)"
    problem = f"{post.problem}." if post and post.problem else ""
    if settings.refusals >= posts.MOST_REFUSALS:
        return f"The daily post to {where} has stopped. {problem} Give a `channel` to turn it on again."
    if settings.refusals:
        return (
            f"⚠️ The daily post to {where} has failed for {counted(settings.refusals, 'day')}. {problem} "
            f"I try once a day, and stop after {posts.MOST_REFUSALS} failures in a row."
        )
    usual = f"The daily post goes to {where} at {when}. `hour` changes that, and `off` stops it."
    if not (post and post.problem and post.day == status.today):
        return usual
    if post.message:
        return f"⚠️ Today's post in {where} is out of date. {problem} I keep trying. Give `channel` to try now."
    if post.pause:
        return f"Today's post to {where} is late, and I am still trying. {problem}"
    return f"{usual}\n⚠️ Today's post is missing. {problem} Give a `channel` to send it again."
