"""The managers' panel. `play` checks Manage Server at each command and tap."""

from dataclasses import dataclass, replace

from bot import ui
from bot.buttons import actions
from bot.names import LONGEST, plain
from bot.reply import Reply, waiting
from bot.screens.languages import language_picker
from language import Language, all_of, plural, tr
from play import languages
from play.answers import Slow
from play.player import Player
from play.server import panel, posts, reminders, roles, zones
from play.server.panel import Inspector, Lack, Panel
from play.server.posts import Publisher
from play.server.troubles import Failure, in_words


@dataclass(frozen=True)
class Managing:
    publisher: Publisher
    inspector: Inspector

    async def show(self, manager: Player) -> Reply:
        state = await panel.look(manager, self.inspector)
        zone = (state.settings and state.settings.zone) or manager.core.calendar.zone.key
        played = plural(
            "-# This week, {count} member played a daily here.",
            "-# This week, {count} members played a daily here.",
            state.players_this_week,
        )
        parts = [*_post(state, manager, zone), *_mention(state), *_champion(state), *_language(state), ui.text(played)]
        return Reply([ui.text(tr("### ⚙️ Set up this server")), *parts], replace=True)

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
                failure = tr(
                    "I cannot post in <#{channel}>, so nothing has changed. {why}", channel=channel, why=problem
                )
                return "\n".join([failure, *map(_lack, lacks)])
            return None

        async def report(failure: str | None) -> Reply:
            reply = await self.show(manager)
            return reply.headed(failure) if failure else reply

        checking = tr("Checking that I can post in <#{channel}>…", channel=channel)
        return replace(waiting(checking, Slow(try_it), report), replace=True)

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

    async def choose_language(self, manager: Player, language: Language | None) -> Reply:
        await languages.choose_for_server(manager, language)
        return await self.show(manager)


async def suggest_zones(_: Player, typed: str) -> list[tuple[str, str]]:
    return [(zone.replace("_", " "), zone) for zone in zones.find_zones(typed)]


def _post(state: Panel, manager: Player, zone: str) -> list[ui.Part]:
    lines = [_state(state, zone)]
    if state.next_post:
        lines.append(tr("Next, in your time: {when}.", when=ui.local_time(state.next_post)))
    lines += map(_lack, state.lacks)
    if state.settings and state.latest and not state.latest.pictured and not state.lacks:
        lines.append(
            tr("⚠️ It goes without this server's garden. Grant me **Attach Files** in that channel to show it.")
        )
    if not state.is_member:
        lines.append(tr("⚠️ I am not a member of this server, so I cannot post here. Add me to it from my profile."))
    words = "\n".join(lines)
    parts: list[ui.Part] = [
        ui.section(words, ui.button(tr("Turn off"), actions.POST_OFF())) if state.settings else ui.text(words)
    ]
    if not state.settings and state.could_post_here and manager.channel:
        parts.append(ui.row([ui.button(tr("Post in this channel"), actions.POST_IN(manager.channel), ui.PRIMARY)]))
    parts.append(ui.channel_picker(tr("Choose the post's channel"), actions.POST_IN.name))
    if state.settings:
        parts += ui.selects(tr("Change the hour"), [(f"{hour:02}:00", actions.POST_AT(hour)) for hour in posts.HOURS])
        parts.append(ui.text(tr("-# `/solitaire daily-post zone` changes the hour's time zone.")))
    return parts


def _mention(state: Panel) -> list[ui.Part]:
    picker = ui.role_picker(tr("Choose a role to mention"), actions.MENTION_ROLE.name)
    if not (role := state.roles.mention):
        words = plural(
            "**Reminders** reach up to {count} member who asks. A role has no limit.",
            "**Reminders** reach up to {count} members who ask. A role has no limit.",
            reminders.MOST,
        )
        return [ui.text(words), picker]
    words = tr("**Reminders:** each post mentions <@&{role}>, and members who ask.", role=role)
    return [ui.section(words, ui.button(tr("Stop pinging"), actions.MENTION_ROLE(None))), picker]


def _champion(state: Panel) -> list[ui.Part]:
    picker = ui.role_picker(tr("Choose a champion's role"), actions.CHAMPION_ROLE.name)
    problem = "\n" + tr("⚠️ I cannot move it. {why}", why=state.champion_problem) if state.champion_problem else ""
    if not (role := state.roles.champion):
        return [ui.text(tr("**The champion's role** is off. It would move to each week's winner.") + problem), picker]
    words = tr("**The champion's role**, <@&{role}>, moves to each week's winner.", role=role)
    if state.holders:
        words += " " + tr("Now held by {names}.", names=all_of(plain(name, 2 * LONGEST) for name in state.holders))
    words += problem
    return [ui.section(words, ui.button(tr("Stop awarding"), actions.CHAMPION_ROLE(None))), picker]


def _language(state: Panel) -> list[ui.Part]:
    words = tr("**The server's language** is for the post and all else that is everyone's.")
    return [ui.text(words), *language_picker(state.language, actions.SERVER_LANGUAGE)]


def _lack(lack: Lack) -> str:
    return f"⚠️ {lack.permission.value(channel=f'<#{lack.channel}>')}"


def _state(status: Panel, zone: str) -> str:
    settings, post = status.settings, status.latest
    if not settings:
        return tr("**The daily post** is off. It brings each day's deals and winners to a channel.")
    facts = {
        "channel": f"<#{settings.channel}>",
        "hour": f"{settings.hour:02}:00 (`{zone}`)",
        "why": in_words(post.problem) if post and post.problem else "",
    }
    if settings.refusals >= posts.MOST_REFUSALS:
        return tr("The daily post to {channel} has stopped. {why} Choose a channel to turn it on again.", **facts)
    if settings.refusals:
        failed = plural(
            "⚠️ The daily post to {channel} has failed for {count} day. {why}",
            "⚠️ The daily post to {channel} has failed for {count} days. {why}",
            settings.refusals,
            **facts,
        )
        retries = plural(
            "I try once a day, and stop after {count} failure.",
            "I try once a day, and stop after {count} failures in a row.",
            posts.MOST_REFUSALS,
        )
        return f"{failed} {retries}"
    usual = tr("**The daily post** goes to {channel} at {hour}.", **facts)
    if not (post and post.problem and post.day == status.today):
        return usual
    if post.message:
        return tr(
            "⚠️ Today's post in {channel} is out of date. {why} I keep trying. Choose its channel to try now.", **facts
        )
    if post.pause:
        return tr("Today's post to {channel} is late, and I am still trying. {why}", **facts)
    return "\n".join([usual, tr("⚠️ Today's post is missing. {why} Choose a channel to send it again.", **facts)])
