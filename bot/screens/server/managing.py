"""The managers' panel. `play` checks Manage Server at each command and tap."""

from dataclasses import dataclass, replace

from bot import ui
from bot.buttons import actions
from bot.reply import Reply, waiting
from play.answers import Slow
from play.player import Player
from play.server import panel, posts, reminders, roles, zones
from play.server.panel import Inspector, Lack, Panel
from play.server.posts import Publisher
from play.server.troubles import Failure, in_words
from render.wording import counted

NOT_A_MEMBER = "⚠️ I am not a member of this server, so I cannot post here. Add me to it from my profile."


@dataclass(frozen=True)
class Managing:
    publisher: Publisher
    inspector: Inspector

    async def show(self, manager: Player) -> Reply:
        state = await panel.look(manager, self.inspector)
        zone = (state.settings and state.settings.zone) or manager.core.calendar.zone.key
        played = ui.text(f"-# This week, {counted(state.players_this_week, 'member')} played a daily here.")
        parts = [*_post(state, manager, zone), *_mention(state), *_champion(state), played]
        return Reply(parts, replace=True)

    async def daily_post(
        self, manager: Player, channel: int | None, hour: int | None, zone: str | None, off: bool
    ) -> Reply:
        if off:
            return await self.turn_off(manager)
        if channel:
            return await self.post_in(manager, channel, hour, zone)
        if hour is not None or zone:
            return await self.set_time(manager, hour, zone)
        return await self.show(manager)

    async def post_in(self, manager: Player, channel: int, hour: int | None = None, zone: str | None = None) -> Reply:
        turning_on = posts.turn_on(manager, self.publisher, channel, hour, zone)

        async def try_it() -> str | None:
            try:
                await turning_on.wait()
            except Failure as problem:
                lacks = panel.lacking_in(self.inspector, manager.require_server(), channel)
                failure = f"I cannot post in <#{channel}>, so nothing has changed. {problem}"
                return "\n".join([failure, *map(_lack, lacks)])
            return None

        async def report(failure: str | None) -> Reply:
            reply = await self.show(manager)
            return reply.headed(failure) if failure else reply

        return replace(waiting(f"Checking that I can post in <#{channel}>…", Slow(try_it), report), replace=True)

    async def set_time(self, manager: Player, hour: int | None, zone: str | None = None) -> Reply:
        await posts.set_time(manager, hour, zone)
        return await self.show(manager)

    async def turn_off(self, manager: Player) -> Reply:
        await posts.turn_off(manager)
        return await self.show(manager)

    async def name_mention(self, manager: Player, role: int | None) -> Reply:
        await roles.name_mention(manager, self.inspector, role)
        return await self.show(manager)

    async def name_champion(self, manager: Player, role: int | None) -> Reply:
        await roles.name_champion(manager, self.inspector, role)
        return await self.show(manager)


async def suggest_zones(_: Player, typed: str) -> list[tuple[str, str]]:
    return [(zone.replace("_", " "), zone) for zone in zones.find_zones(typed)]


def _post(state: Panel, manager: Player, zone: str) -> list[ui.Part]:
    lines = ["### ⚙️ Set up this server", _state(state, zone)]
    if state.next_post:
        lines.append(f"Next, in your time: {ui.local_time(state.next_post)}.")
    lines += map(_lack, state.lacks)
    if state.settings and state.latest and not state.latest.pictured and not state.lacks:
        lines.append("⚠️ It goes without this server's garden. Grant me **Attach Files** in that channel to show it.")
    if not state.is_member:
        lines.append(NOT_A_MEMBER)
    parts: list[ui.Part] = [ui.text("\n".join(lines))]
    if not state.settings and state.could_post_here and manager.channel:
        parts.append(ui.row([ui.button("Post in this channel", actions.POST_IN(manager.channel), ui.PRIMARY)]))
    parts.append(ui.channel_picker("Choose the post's channel", actions.POST_IN.name))
    if state.settings:
        parts += ui.selects("Change the hour", [(f"{hour:02}:00", actions.POST_AT(hour)) for hour in posts.HOURS])
        words = "-# `/solitaire daily-post zone` changes the hour's time zone."
        parts.append(ui.section(words, ui.button("Turn off", actions.POST_OFF())))
    return parts


def _mention(state: Panel) -> list[ui.Part]:
    picker = ui.role_picker("Choose a role to mention", actions.MENTION_ROLE.name)
    if not (role := state.roles.mention):
        return [ui.text(f"**Reminders** reach up to {reminders.MOST} members who ask. A role has no limit."), picker]
    words = f"**Reminders:** each post mentions <@&{role}>, and members who ask."
    return [ui.section(words, ui.button("No role", actions.MENTION_ROLE(None))), picker]


def _champion(state: Panel) -> list[ui.Part]:
    picker = ui.role_picker("Choose a champion's role", actions.CHAMPION_ROLE.name)
    problem = f"\n⚠️ I cannot move it. {state.champion_problem}" if state.champion_problem else ""
    if not (role := state.roles.champion):
        return [ui.text(f"**The champion's role** is off. It would move to each week's winner.{problem}"), picker]
    words = f"**The champion's role**, <@&{role}>, moves to each week's winner.{problem}"
    return [ui.section(words, ui.button("No champion", actions.CHAMPION_ROLE(None))), picker]


def _lack(lack: Lack) -> str:
    return f"⚠️ {lack.permission.value(channel=f'<#{lack.channel}>')}"


def _state(status: Panel, zone: str) -> str:
    settings, post = status.settings, status.latest
    if not settings:
        return "**The daily post** is off. It brings each day's deals and winners to a channel."
    where, when = f"<#{settings.channel}>", f"{settings.hour:02}:00 (`{zone}`)"
    problem = in_words(post.problem) if post and post.problem else ""
    if settings.refusals >= posts.MOST_REFUSALS:
        return f"The daily post to {where} has stopped. {problem} Choose a channel to turn it on again."
    if settings.refusals:
        return (
            f"⚠️ The daily post to {where} has failed for {counted(settings.refusals, 'day')}. {problem} "
            f"I try once a day, and stop after {posts.MOST_REFUSALS} failures in a row."
        )
    usual = f"**The daily post** goes to {where} at {when}."
    if not (post and post.problem and post.day == status.today):
        return usual
    if post.message:
        return f"⚠️ Today's post in {where} is out of date. {problem} I keep trying. Choose its channel to try now."
    if post.pause:
        return f"Today's post to {where} is late, and I am still trying. {problem}"
    return f"{usual}\n⚠️ Today's post is missing. {problem} Choose a channel to send it again."
