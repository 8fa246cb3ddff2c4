"""What challenges and races share: their standings, their limits, and their end."""

from dataclasses import dataclass
from typing import NamedTuple

from data import deals, matches
from data.database import Sql
from data.matches import Entrant as Entrant
from data.matches import Match as Match
from data.matches import MatchKind as MatchKind
from engine.errors import Refusal
from engine.rules import Rules
from play.core import Core
from play.game import starting
from play.game.sitting import Sitting, bring_here
from play.player import Player

MOST_OPEN = {MatchKind.CHALLENGE: (3, 10), MatchKind.RACE: (2, 3)}  # of one player's, and in one channel
CARDS_REDRAWN = 20
GONE = "That match no longer exists."


class Placed(NamedTuple):
    place: int
    entrant: Entrant


@dataclass(frozen=True)
class Scorecard:
    """What anyone may know about a match. It leaves out the players whom a moderator has hidden."""

    match: Match
    is_open: bool
    par: int | None
    finished: list[Placed]  # best first
    unfinished: list[Entrant]  # furthest first

    @property
    def host(self) -> Entrant | None:
        everyone = [*(entrant for _, entrant in self.finished), *self.unfinished]
        return next((entrant for entrant in everyone if entrant.player == self.match.host), None)

    def place_of(self, player: int) -> int | None:
        return next((place for place, entrant in self.finished if entrant.player == player), None)


async def scorecard(core: Core, match_id: int) -> Scorecard:
    sql = core.db.read
    match = await load(sql, match_id)
    visible = [entrant for entrant in await matches.entrants(sql, match) if not entrant.hidden]
    winners = [entrant for entrant in visible if entrant.finished]
    if match.kind is MatchKind.RACE:
        placed = [Placed(entrant.finished or 0, entrant) for entrant in winners]
    else:
        scores = [(entrant.assisted, entrant.cost) for entrant in winners]
        placed = [Placed(1 + sum(other < own for other in scores), e) for e, own in zip(winners, scores, strict=True)]
    rating = await deals.rating(sql, match.rules.id, match.deal) if match.deal else None
    return Scorecard(
        match,
        match.is_open(core.calendar.now()),
        rating.par if rating else None,
        sorted(placed, key=lambda one: (one.place, one.entrant.finished)),
        sorted((entrant for entrant in visible if not entrant.finished), key=lambda entrant: -entrant.sent_home),
    )


async def load(sql: Sql, match_id: int) -> Match:
    if match := await matches.find(sql, match_id):
        return match
    raise Refusal(GONE)


async def create(sql: Sql, host: Player, kind: MatchKind, rules: Rules, deal: int | None, seconds: float) -> Match:
    assert host.channel
    now, (most_hosted, most_here) = host.core.calendar.now(), MOST_OPEN[kind]
    hosted, here = await matches.count_open(sql, now, kind, host.id, host.channel)
    if hosted >= most_hosted:
        raise Refusal(f"You have {hosted} {kind}s open, which is the most. Try again when one has ended.")
    if here >= most_here:
        raise Refusal(f"This channel has {here} {kind}s open, which is the most. Try again when one has ended.")
    return await matches.create(
        sql, kind, rules, deal, host=host.id, server=host.server, channel=host.channel, now=now, seconds=seconds
    )


async def withdraw(core: Core, match_id: int) -> None:
    """Its card did not reach the channel."""
    await matches.delete(core.db.write, match_id)


async def note_card(core: Core, match_id: int, card: int) -> None:
    await matches.set_card(core.db.write, match_id, card)


async def own_game(player: Player, match_id: int) -> Sitting | None:
    match = await load(player.db.read, match_id)
    games = [
        entrant.game_id for entrant in await matches.entrants(player.db.read, match) if entrant.player == player.id
    ]
    return await bring_here(player, games[0]) if games and games[0] else None


async def practise(player: Player, match_id: int) -> Sitting:
    match = await load(player.db.read, match_id)
    if match.is_open(player.core.calendar.now()) or not match.deal:
        raise Refusal("That deal is not open for practice.")
    return await starting.numbered_game(player, starting.NewGame(match.rules, private=True), match.deal)


async def close_overdue(core: Core) -> None:
    for match in await matches.overdue(core.db.read, core.calendar.now()):
        await matches.close(core.db.write, match)
        core.signals.match_changed.announce(match)


async def races_under_way(core: Core) -> list[int]:
    """Those whose time is not up, even if everyone has finished."""
    return await matches.recent_races(core.db.report, core.calendar.now())


def redraw_cards(core: Core, entered: list[int]) -> None:
    """When a player must leave them, or may come back. Older ones wait for a tap, to spare a burst of edits."""
    for match in entered[:CARDS_REDRAWN]:
        core.signals.match_changed.announce(match)
