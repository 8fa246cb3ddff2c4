"""The tournament's commands and buttons that depend on what Discord lets the bot do in a channel."""

from dataclasses import dataclass, field, replace

from cachetools import LRUCache

from bot.reply import Reply, note
from bot.screens.match import scoreboard
from bot.screens.tournament import playing
from bot.screens.tournament.preview import compose
from engine.rules.base import Rules
from language import tr
from play.player import Player
from play.server.panel import Permission
from play.tournament import organising
from play.tournament.organising import USUAL, Inspector, Pace, Plan

REFRESH_SECONDS = 30


@dataclass(frozen=True)
class Hosting:
    inspector: Inspector
    _refreshed: LRUCache[int, float] = field(default_factory=lambda: LRUCache(1000))  # These times are by match.

    async def plan(self, organiser: Player, plan: Plan = USUAL, start: str = "") -> Reply:
        return await self._preview(organiser, await organising.draft(organiser, plan, start))

    async def run_again(self, organiser: Player, match: int) -> Reply:
        return await self._preview(organiser, await organising.draft_again(organiser, match))

    async def set_game(self, organiser: Player, plan: int, rules: Rules | None) -> Reply:
        return await self._changed(organiser, await organising.change(organiser, plan, rules=rules))

    async def set_rounds(self, organiser: Player, plan: int, rounds: int) -> Reply:
        return await self._changed(organiser, await organising.change(organiser, plan, rounds=rounds))

    async def set_pace(self, organiser: Player, plan: int, pace: Pace) -> Reply:
        return await self._changed(organiser, await organising.change(organiser, plan, pace=pace))

    async def set_role(self, organiser: Player, plan: int, role: int | None) -> Reply:
        return await self._changed(organiser, await organising.choose_role(organiser, self.inspector, plan, role))

    async def open(self, organiser: Player, plan: int) -> Reply:
        match = await organising.open_tournament(organiser, self.inspector, plan)
        done = note(tr("I am posting your tournament here. Its **Manage** button can end or cancel it."), replace=True)
        return replace(done, also=[await scoreboard.post(organiser, match)])

    async def play(self, player: Player, match: int, on_scoreboard: bool) -> Reply:
        return await self._refreshing(player, match, on_scoreboard, await playing.play(player, match))

    async def standings(self, player: Player, match: int, on_scoreboard: bool) -> Reply:
        return await self._refreshing(player, match, on_scoreboard, await playing.show_standings(player, match))

    async def _refreshing(self, player: Player, match: int, on_scoreboard: bool, answer: Reply) -> Reply:
        """Where the bot cannot edit the scoreboard by itself, a tap now and then brings it up to date."""
        now = player.core.calendar.now()
        if not on_scoreboard or abs(now - self._refreshed.get(match, 0)) < REFRESH_SECONDS:
            return answer
        if Permission.SEND in self.inspector.granted(player.server or 0, player.channel or 0):
            return answer
        self._refreshed[match] = now
        return replace(await scoreboard.current(player.core, match, player.public_language), also=[answer])

    async def _preview(self, organiser: Player, plan: Plan) -> Reply:
        return Reply(compose(await organising.preview(organiser, self.inspector, plan)))

    async def _changed(self, organiser: Player, plan: Plan) -> Reply:
        return replace(await self._preview(organiser, plan), replace=True)
