"""What all matches share: their limits, their attempts and their end, and the standings of a single round."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from data import deals, games, matches, members, players
from data.database import Sql
from data.games import Kind
from data.matches import Entrant as Entrant
from data.matches import Match as Match
from data.matches import MatchKind as MatchKind
from data.matches import Round as Round
from engine.errors import Refusal
from engine.results.findings import Par
from engine.rules.base import Rules
from language import Phrase, Plural, tr
from play.core import Core
from play.game import starting
from play.game.open_game import OpenGame, bring_here, look_at
from play.player import Player
from play.server import names
from play.signals import GameChange

# One player can have the first number of matches open, and one channel the second.
MOST_OPEN = {MatchKind.CHALLENGE: (3, 10), MatchKind.RACE: (2, 3)}
TICK_SECONDS = 2  # The clock looks this often for matches whose time is up.
WATCHED_SECONDS = 120  # A tournament's entrant who has moved this lately is taken to be looking at their board.
GONE = Phrase("That match no longer exists.")
_HOSTING_TOO_MANY = {
    MatchKind.RACE: Plural(
        "You have {count} race open, which is the most.", "You have {count} races open, which is the most."
    ),
    MatchKind.CHALLENGE: Plural(
        "You have {count} challenge open, which is the most.", "You have {count} challenges open, which is the most."
    ),
}
_TOO_MANY_HERE = {
    MatchKind.RACE: Plural(
        "This channel has {count} race open, which is the most.",
        "This channel has {count} races open, which is the most.",
    ),
    MatchKind.CHALLENGE: Plural(
        "This channel has {count} challenge open, which is the most.",
        "This channel has {count} challenges open, which is the most.",
    ),
}
TRY_LATER = Phrase("Try again when one has ended.")


class Terms(NamedTuple):
    """The terms of a kind of match say how many may enter, and what is said to a player who may not."""

    kind: MatchKind
    most_entrants: int
    closed: Phrase
    spent: Phrase
    full: Plural


class Placed(NamedTuple):
    place: int
    entrant: Entrant


@dataclass(frozen=True)
class Scoreboard:
    """A scoreboard holds what anyone may know about a match. It leaves out hidden players."""

    match: Match
    is_open: bool
    is_counting_down: bool
    par: Par | None
    finished: list[Placed]  # The best come first.
    unfinished: list[Entrant]  # Those with the most cards home come first, and those who gave up last.

    @property
    def starter(self) -> Entrant | None:
        """Returns whoever has been in a lobby longest."""
        return self.unfinished[0] if self.unfinished else None

    @property
    def is_decided(self) -> bool:
        """Tells whether a race has a winner, or can no longer have one."""
        return bool(self.finished) or not self.is_open

    def place_of(self, player: int) -> int | None:
        return next((place for place, entrant in self.finished if entrant.player == player), None)


async def scoreboard(core: Core, match_id: int) -> Scoreboard:
    sql = core.db.read
    match = await load(sql, match_id)
    entrants = await matches.entrants(sql, match)

    def merit(entrant: Entrant) -> tuple[int, ...]:
        return (entrant.finished,) if match.kind is MatchKind.RACE else (entrant.assisted, entrant.cost, entrant.undos)

    winners = sorted((one for one in entrants if one.finished), key=lambda one: (merit(one), one.finished))
    merits = [merit(winner) for winner in winners]
    rating = await deals.rating(sql, match.rules.id, match.deal) if match.deal else None
    return Scoreboard(
        match,
        match.is_open(now := core.calendar.now()),
        match.is_counting_down(now),
        rating.stated_par if rating else None,
        [Placed(1 + merits.index(merit(winner)), winner) for winner in winners],
        sorted((one for one in entrants if not one.finished), key=lambda one: (one.gave_up, -one.sent_home)),
    )


async def scoreboard_for(viewer: Player, match: Match) -> Scoreboard:
    """Leaves out the names if the viewer is looking from another server."""
    scores = await scoreboard(viewer.core, match.id)
    if viewer.place == match.place:
        return scores
    unnamed = [Placed(place, entrant._replace(name="")) for place, entrant in scores.finished]
    return replace(scores, finished=unnamed, unfinished=[one._replace(name="") for one in scores.unfinished])


async def leader(viewer: Player, match: Match) -> Entrant | None:
    """Every move asks for the leader, so this first makes a quick check that anyone has won."""
    if not await matches.has_finisher(viewer.db.instant, match.id):
        return None
    return next((entrant for _, entrant in (await scoreboard_for(viewer, match)).finished), None)


async def check_is_here(player: Player, match_id: int) -> None:
    """A button acts only on a match of its own channel."""
    if (await load(player.db.read, match_id)).channel != player.channel:
        raise Refusal(GONE())


async def load(sql: Sql, match_id: int) -> Match:
    if match := await matches.find(sql, match_id):
        return match
    raise Refusal(GONE())


async def check_room(sql: Sql, host: Player, kind: MatchKind) -> None:
    assert host.channel
    most_hosted, most_here = MOST_OPEN[kind]
    hosted, here = await matches.count_open(sql, host.core.calendar.now(), kind, host.id, host.channel)
    if hosted >= most_hosted:
        raise Refusal(f"{_HOSTING_TOO_MANY[kind](hosted)} {TRY_LATER}")
    if here >= most_here:
        raise Refusal(f"{_TOO_MANY_HERE[kind](here)} {TRY_LATER}")


async def create(sql: Sql, host: Player, kind: MatchKind, rules: Rules, deal: int | None, seconds: float) -> Match:
    """Opens a match of one round, which starts now."""
    await check_room(sql, host, kind)
    now = host.core.calendar.now()
    return await create_with_rounds(sql, host, kind, [Round(1, rules, deal, now, now + seconds)], now)


async def create_with_rounds(sql: Sql, host: Player, kind: MatchKind, rounds: Sequence[Round], now: float) -> Match:
    assert host.channel
    return await matches.create(
        sql,
        kind,
        rounds,
        host=host.id,
        server=host.server,
        channel=host.channel,
        language=host.public_language.code,
        now=now,
    )


async def take(player: Player, match_id: int, number: int, terms: Terms) -> OpenGame:
    """Returns the player's one attempt at a round that anyone may enter, and begins it if they have not yet."""
    if begun := await own_game(player, match_id, number):
        return begun
    # A crowd may enter at once, so only what two entries could both get past is checked while other writes wait.
    match, now = await load(player.db.instant, match_id), player.core.calendar.now()
    if not await members.names(player.db.instant, match.place, [player.id]):
        raise Refusal(names.HIDDEN())
    round = next((round for round in match.open_rounds(now) if round.number == number), None)
    if match.kind is not terms.kind or not (round and round.deal):
        raise Refusal(terms.closed())
    if await players.has_spent_attempt(player.db.instant, player.id, round.deal):
        raise Refusal(terms.spent())
    async with player.db.transaction() as sql:
        if await matches.count_others(sql, match.id, player.id) >= terms.most_entrants:
            raise Refusal(terms.full(terms.most_entrants))
        if player.place == match.place:
            await names.keep(sql, player)
        game = await matches.attempt(sql, match.id, player.id, number)  # A second tap may have come first.
        game = game or await deal_to(sql, player.id, match, round.deal, now, number)
    player.core.signals.match_changed.announce(match.id)
    return await look_at(player, game)


async def deal_to(sql: Sql, player: int, match: Match, deal: int, now: float, round: int = 1) -> int:
    """Begins an entrant's one attempt at a round, and returns the game's id."""
    game = await starting.opening(sql, player, match.rounds[round - 1].rules, deal)
    kind = Kind.TOURNAMENT if match.kind is MatchKind.TOURNAMENT else Kind.MATCH
    saved = await games.create(sql, player, game, now, private=True, kind=kind)
    await matches.add_attempt(sql, match.id, player, round, saved.id)
    return saved.id


async def withdraw(core: Core, match_id: int) -> None:
    """Deletes a match whose scoreboard did not reach the channel."""
    await matches.delete(core.db.write, match_id)


async def note_message(core: Core, match_id: int, message: int) -> None:
    await matches.set_message(core.db.write, match_id, message)


async def own_game(player: Player, match_id: int, round: int = 1) -> OpenGame | None:
    game = await matches.attempt(player.db.instant, match_id, player.id, round)
    return await bring_here(player, game) if game else None


async def practise(player: Player, match_id: int, number: int = 1) -> OpenGame:
    match, now = await load(player.db.read, match_id), player.core.calendar.now()
    round = next((round for round in match.rounds if round.number == number and match.is_over(round, now)), None)
    if not (round and round.deal):
        raise Refusal(tr("That deal is not open for practice."))
    await close_overdue(player.core)
    return await starting.numbered_game(player, starting.NewGame(round.rules, private=True), round.deal)


def may_end(player: Player, match: Match) -> bool:
    return player.place == match.place and (player.id == match.host or player.may_moderate)


async def check_may_end(sql: Sql, player: Player, match_id: int) -> Match:
    """Returns the match, if it is open and the player may end it early."""
    match = await load(sql, match_id)
    if not match.is_open(player.core.calendar.now()):
        raise Refusal(tr("It is over already."))
    if not may_end(player, match):
        raise Refusal(tr("Only whoever opened it, or a moderator, can end it early."))
    return match


async def end_early(player: Player, match_id: int, *, cancel: bool = False) -> None:
    """Closes a match with its standings as they are. A cancelled one has no result."""
    async with player.db.transaction() as sql:
        await check_may_end(sql, player, match_id)
        await matches.end_early(sql, match_id, player.core.calendar.now(), is_cancelled=cancel)
    player.core.signals.match_changed.announce(match_id)
    await tell_entrants(player.core, match_id)


async def close_overdue(core: Core) -> None:
    for match in await matches.overdue(core.db.read, core.calendar.now()):
        await matches.close(core.db.write, match)
        core.signals.match_changed.announce(match)
        await tell_entrants(core, match)
    for match, round in await matches.overdue_rounds(core.db.read, core.calendar.now()):
        await matches.close_round(core.db.write, match, round)
        core.signals.match_changed.announce(match)
        await tell_entrants(core, match)


async def keep_time(core: Core) -> None:
    """Ends matches on time. Live scoreboards are redrawn first, since a stop may have lost their last change."""
    for match in await matches.live(core.db.report, core.calendar.now()):
        core.signals.match_changed.announce(match)
    while True:
        await close_overdue(core)
        await asyncio.sleep(TICK_SECONDS)


async def tell_entrants(core: Core, match: int, apart_from: int | None = None) -> None:
    """Announces a change to the entrants' boards, which say who leads and whether the match is over."""
    for game in await matches.games_to_tell(core.db.instant, match, core.calendar.now() - WATCHED_SECONDS):
        if game != apart_from:
            core.signals.game_changed.announce(GameChange(game))
