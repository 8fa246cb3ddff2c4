"""What each control of the managers' panel does. `play` checks Manage Server at each command and tap."""

import asyncio
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from bot.reply import Reply, waiting
from bot.screens.server.panel import chart, compose, lacks_in_words, zone_chooser
from language import Language, tr
from play import languages
from play.answers import Slow
from play.player import Player
from play.server import panel, posts, public_channels, roles, zones
from play.server.panel import Inspector
from play.server.posts import Publisher
from play.server.troubles import Failure


@dataclass(frozen=True)
class Managing:
    publisher: Publisher
    inspector: Inspector

    async def show(self, manager: Player) -> Reply:
        return Reply(compose(await panel.look(manager, self.inspector, self.publisher), manager.channel), replace=True)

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
                return "\n".join([failure, *lacks_in_words(lacks, channel)])
            return None

        async def report(failure: str | None) -> Reply:
            reply = await self.show(manager)
            return reply.headed(failure) if failure else reply

        checking = tr("⏳ Checking that I can post in <#{channel}>…", channel=channel)
        reply = waiting(checking, Slow(try_it), report)
        # The chart stays meanwhile, because a late edit that adds a picture needs a new message.
        return replace(reply, parts=[*reply.parts, *chart(await panel.players_by_week(manager))], replace=True)

    async def set_time(self, manager: Player, hour: int | None, zone: str | None = None) -> Reply:
        await posts.set_time(manager, hour, zone)
        return await self.show(manager)

    async def turn_off(self, manager: Player) -> Reply:
        await posts.turn_off(manager)
        return await self.show(manager)

    async def show_zones(self, manager: Player, hours_ahead: int) -> Reply:
        manager.require_managed_server()
        now, hours = manager.core.calendar.now(), hours_ahead % 24
        cities = await asyncio.to_thread(zones.cities_ahead, hours, now)
        return Reply(zone_chooser(hours, cities, datetime.fromtimestamp(now, UTC)), replace=True)

    async def set_zone(self, manager: Player, zone: str) -> Reply:
        return await self.set_time(manager, None, zone)

    async def set_mention(self, manager: Player, role: int | None) -> Reply:
        await roles.set_mention(manager, self.inspector, role)
        return await self.show(manager)

    async def set_awards(self, manager: Player, awards: bool) -> Reply:
        await roles.set_awards(manager, self.inspector, awards)
        return await self.show(manager)

    async def name_champion(self, manager: Player, role: int | None) -> Reply:
        """Answer an old panel, in which a manager could pick any role for the champion."""
        reply = await self.set_awards(manager, role is not None)
        return reply.headed(tr("I now make the champion's role myself, so I left that role alone.")) if role else reply

    async def set_public_channels(self, manager: Player, channels: list[int]) -> Reply:
        await public_channels.choose(manager, channels)
        return await self.show(manager)

    async def choose_language(self, manager: Player, language: Language | None) -> Reply:
        await languages.choose_for_server(manager, language)
        return await self.show(manager)


async def suggest_zones(_: Player, typed: str) -> list[tuple[str, str]]:
    return [(zone.replace("_", " "), zone) for zone in zones.find_zones(typed)]
