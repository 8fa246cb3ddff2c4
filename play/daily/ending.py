"""What a finished daily says and offers, and the story that Share tells others."""

from dataclasses import replace
from datetime import date

from data import history, players, standings
from data.games import Outcome
from engine.results.findings import Par
from engine.results.scoring import points, streaks
from engine.results.squares import Square
from language import Phrase, Plural
from play.answers import Slow
from play.daily import crown, dailies
from play.daily.crown import Chance
from play.game import squares
from play.game.open_game import OpenGame
from play.game.screens import Ended
from play.modes.base import ended
from play.modes.practice import personal_best
from play.notices import Notice, Squares, WithFields
from play.offers import Act, Offer
from play.server import names

DAILIES_WITH_LEGEND = 3
DAILIES_OFFERED = 2  # So many fill one row of buttons.
# Note: It explains a row of squares, one for each move.
LEGEND = Phrase("-# 🟩 best · 🟨 wasteful · ⬛ unknown")
WON_LATE = Phrase("🌙 This late win keeps your streak, but earns no points.")
WON_OVERDUE = Phrase("🌙 This win is too late for points or for your streak.")
STREAK_AT_RISK = Phrase("Finish yesterday's daily to keep your streak.")
NOT_IN_A_SERVER = Phrase("-# `/solitaire daily` in a server ranks you there.")
CROWN = {
    Chance.LEADING: Phrase("👑 You lead this week."),
    Chance.SHARING: Phrase("👑 You share this week's lead."),
    Chance.BEHIND_ON_SECOND_BEST: Phrase("👑 This week's leader wins the tie-break."),
    Chance.BEHIND_ON_UNDOS: Phrase("👑 This week's leader has fewer undos."),
}


class Points(WithFields):
    words = Plural("🌟 **{count} point**", "🌟 **{count} points**")
    count: int


class PlaceToday(Points):
    words = Plural(
        "🌟 **{count} point** · {place:ordinal} of {winners} today",
        "🌟 **{count} points** · {place:ordinal} of {winners} today",
    )
    place: int
    winners: int


class Streak(WithFields):
    words = Plural("🔥 Streak: {count} day", "🔥 Streak: {count} days")
    count: int


class BehindLeader(WithFields):
    words = Plural("👑 {count} point behind this week's leader", "👑 {count} points behind this week's leader")
    count: int


class StoryTitle(WithFields):
    words = "{name:name} · {game} · {day:short day}"
    name: str
    game: str
    day: date


class StoryOfWin(WithFields):
    words = "{result:result}{marks}"
    result: tuple[int, Par | None]
    marks: str


class StoryOfLoss(WithFields):
    words = Phrase("Gave up{marks}")
    marks: str


async def of(opened: OpenGame, day: date) -> Ended:
    """Until the solver has marked them, all the squares show as unknown, so that nothing shifts when it has."""
    player, saved, known = opened.player, opened.saved, await squares.known(opened)
    today = await player.core.calendar.today()
    days = await players.dailies(player.db.read, player.id, today)
    is_at_risk, lines = bool(await dailies.left_over(player)), list[Notice]()
    if row := known or (Square.UNPROVEN,) * opened.game.cost:
        earlier = await history.dailies_before(player.db.read, player.id, saved.id, DAILIES_WITH_LEGEND)
        needs_legend = earlier < DAILIES_WITH_LEGEND and not opened.preferences.text_board
        lines += [Squares(row), LEGEND] if needs_legend else [Squares(row)]
    lines += await _earnings(opened, day)
    if streak := streaks(days, today)[0]:
        lines.append(Streak(streak))
    lines += [STREAK_AT_RISK] if is_at_risk else await _news(opened)

    async def once_marked() -> Ended | None:
        return await of(opened, day) if await squares.search(opened) else None

    streak_then = streaks({other: won for other, won in days.items() if other <= day}, day)[0]
    return replace(
        ended(opened, lines, await _offers(opened, is_at_risk=is_at_risk)),
        story=await _story(opened, day, streak_then, known),
        later=Slow(once_marked) if known is None else None,
    )


async def _earnings(opened: OpenGame, day: date) -> list[Notice]:
    player, saved = opened.player, opened.saved
    if saved.outcome in (Outcome.LATE, Outcome.OVERDUE):
        return [WON_LATE if saved.outcome is Outcome.LATE else WON_OVERDUE]
    if not (saved.won and opened.mode.takes_entries):
        return []
    assert saved.par is not None, "a daily is winnable"
    earned = points(saved.game.cost, saved.par.moves, assisted=saved.assisted)
    if player.server:
        board = await standings.for_day(player.db.read, player.server, saved.game.rules.id, day, 0, player.id)
        if board.own:
            return [PlaceToday(earned, board.own.place, board.players)]
    return [Points(earned)]


async def _news(opened: OpenGame) -> list[Notice]:
    """Returns at most one more line, so that the ending stays short."""
    player = opened.player
    if not opened.mode.takes_entries:
        return await personal_best(opened)
    if opened.saved.outcome is Outcome.WON and not player.server:
        return [NOT_IN_A_SERVER]
    outlook = await crown.outlook(player, await player.core.calendar.today())
    if not outlook or outlook.chance is Chance.OUT_OF_REACH:
        return await personal_best(opened)
    return [BehindLeader(outlook.gap) if outlook.chance is Chance.POINTS_AWAY else CROWN[outlook.chance]]


async def _offers(opened: OpenGame, *, is_at_risk: bool) -> list[Offer]:
    player, offers = opened.player, [Offer(Act.SHARE)]
    if opened.mode.takes_entries and await dailies.is_missing_here(player, opened.saved):
        offers.append(Offer(Act.ADD_TO_SERVER))
    elif player.server:
        offers.append(Offer(Act.LEADERBOARD))
    if not opened.mode.secret_until:
        offers.append(Offer(Act.REVIEW))
    if is_at_risk:
        offers.append(Offer(Act.YESTERDAY))
    others = [Offer(Act.DAILY, rules=rules) for rules in await dailies.still_to_play(player)][:DAILIES_OFFERED]
    return [*offers, *(others or [Offer(Act.PRACTISE)])]


async def _story(opened: OpenGame, day: date, streak: int, row: tuple[Square, ...] | None) -> tuple[Notice, ...]:
    """Tells the result with no spoilers."""
    player, saved, game = opened.player, opened.saved, opened.game
    earned = {
        f"↩️{game.undos}": game.undos,
        "💡": saved.assisted,
        "🌙": saved.outcome in (Outcome.LATE, Outcome.OVERDUE),
        f"🔥 {streak}": streak,
    }
    marks = "".join(f" · {mark}" for mark, is_earned in earned.items() if is_earned)
    title = StoryTitle((await names.called(player, [player.id])).get(player.id, ""), game.rules.name, day)
    result = StoryOfWin((game.cost, saved.par), marks) if saved.won else StoryOfLoss(marks)
    return (title, result, Squares(row)) if row else (title, result)
