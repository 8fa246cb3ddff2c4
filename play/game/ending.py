"""What is said and offered once a game is over."""

from dataclasses import replace
from typing import assert_never

from data import history, shared, standings
from engine.results.scoring import points
from engine.results.squares import Square
from play import profile
from play.answers import Slow
from play.daily import crown, dailies
from play.game import squares
from play.game.modes import Daily, InMatch, Lesson, Practice, Shared, WholeGame
from play.game.open_game import OpenGame, Outcome
from play.game.situation import Situation
from play.match import matches
from play.match.matches import MatchKind, Scorecard
from play.notices import Notice, Say
from play.offers import ONLY_IN_CHAT, Act, Offer
from play.server import names

MOST_AFTER_DAILY = 4  # offers: two rows, and five buttons with the one for the table
Parts = tuple[list[Notice], list[Offer]]


async def of(opened: OpenGame, mode: WholeGame) -> Situation:
    match mode:
        case Practice():
            lines, offers = await _after_practice(opened)
        case Daily():
            return await _of_daily(opened, mode)
        case Lesson():
            lines, offers = _after_lesson(opened)
        case Shared():
            lines = [Say.PLAYED_BY(names=players)] if (players := await played_by(opened)) else []
            offers = [*_looking_back(opened), Offer(Act.PLAY_AGAIN)]
        case InMatch():
            lines, offers = await _after_match(opened, mode)
        case _:
            assert_never(mode)
    return _ended(opened, lines, offers)


def _ended(opened: OpenGame, lines: list[Notice], offers: list[Offer]) -> Situation:
    possible = tuple(offer for offer in offers if opened.player.in_chat or offer.act not in ONLY_IN_CHAT)
    return Situation(opened, offers=possible, ending=(*_verdict(opened), *lines))


def way_to_post(opened: OpenGame) -> Act | None:
    """What the player can tell a channel."""
    if isinstance(opened.mode, Daily) and opened.saved.outcome:
        return Act.SHARE
    return Act.CHALLENGE if isinstance(opened.mode, Practice) and opened.saved.won else None


async def story(opened: OpenGame) -> list[Notice]:
    """A daily's result with no spoilers. It has its squares once they are known."""
    saved, game = opened.saved, opened.game
    kind = Say.SHARE_WON if saved.won else Say.SHARE_GAVE_UP
    result = kind(game=game.rules.name, day=saved.day, score=game.cost, par=saved.par)
    if days := await profile.streak(opened.player):
        result = Say.SHARE_STREAK(result=result, days=days)
    marks = [Say.SHARE_SQUARES(row=row)] if (row := await squares.known(opened)) else []
    if game.undos:
        marks.append(Say.SHARE_UNDOS(undos=game.undos))
    if saved.assisted:
        marks.append(Say.SHARE_ASSISTED())
    if saved.outcome in (Outcome.LATE, Outcome.OVERDUE):
        marks.append(Say.SHARE_LATE())
    return [result, Say.SHARE_MOVES(marks=marks)] if marks else [result]


def replays(opened: OpenGame) -> list[Offer]:
    """What a review leads on to."""
    return [Offer(Act.REPLAY)] if opened.saved.par is None else [Offer(Act.REPLAY), Offer(Act.PAR_LINE)]


async def played_by(opened: OpenGame) -> list[str]:
    """Whom a game is credited to here. One who may not be named is ""."""
    saved, viewer = opened.saved, opened.player
    players = await shared.movers(viewer.db.instant, saved.id) if isinstance(opened.mode, Shared) else [saved.player]
    called = await names.called(viewer, players)
    return [called.get(player, "") for player in players]


def rematch(opened: OpenGame, mode: InMatch) -> tuple[Offer, ...]:
    """Of a race that is decided. Its lobby is for the race's own channel."""
    player = opened.player
    return (Offer(Act.REMATCH),) if player.in_chat and player.channel == mode.match.channel else ()


def _verdict(opened: OpenGame) -> list[Notice]:
    game = opened.game
    if not opened.saved.won:
        return [Say.GAVE_UP(count=game.position.cards_left)]
    return [Say.WON(score=(game.cost, opened.par_to_grade_by)), _result(opened)]


def _result(opened: OpenGame) -> Notice:
    saved, game = opened.saved, opened.game
    kind = Say.RESULT_ASSISTED if saved.assisted else Say.RESULT
    return kind(score=(game.cost, saved.par), undos=game.undos, seconds=saved.seconds)


def _looking_back(opened: OpenGame) -> list[Offer]:
    return [] if opened.mode.secret_until else [Offer(Act.REVIEW)]


async def _own_best(opened: OpenGame) -> list[Notice]:
    saved, rules = opened.saved, opened.game.rules
    if not saved.won or saved.par is None:
        return []
    best = await history.best_against_par(opened.player.db.read, saved.player, rules.id, saved.id)
    over = saved.game.cost - saved.par
    if best is None:
        return [] if saved.assisted else [Say.FIRST_BEST(game=rules.name)]
    if saved.assisted or over > best:
        return [Say.BEST_STANDS(game=rules.name, best=best)]
    kind = Say.BEST_EQUALLED if over == best else Say.BEST_BEATEN
    return [kind(game=rules.name, best=best)]


async def _streak(opened: OpenGame) -> list[Notice]:
    days = await profile.streak(opened.player)
    return [Say.STREAK(count=days)] if days else []


async def _after_practice(opened: OpenGame) -> Parts:
    player, game = opened.player, opened.game
    lines, offers = await _own_best(opened), [*_looking_back(opened), Offer(Act.PLAY_AGAIN)]
    if opened.saved.won:
        offers.append(Offer(Act.CHALLENGE))
        if player.server and (
            best := await standings.best_score(player.db.read, player.server, game.rules.id, game.deal)
        ):
            lines.append(Say.BEST_IN_SERVER(score=best.cost, name=best.name))
    return lines, offers


async def _of_daily(opened: OpenGame, daily: Daily) -> Situation:
    """Until the solver has marked them, all the squares are unproven. So nothing moves when it has."""
    known = await squares.known(opened)
    row = known or (Square.UNPROVEN,) * opened.game.cost
    lines, offers = await _after_daily(opened, daily)
    situation = _ended(opened, [Say.SQUARES(squares=row), *lines] if row else lines, offers[:MOST_AFTER_DAILY])

    async def marked() -> Situation | None:
        return await _of_daily(opened, daily) if await squares.search(opened) else None

    return replace(situation, later=Slow(marked)) if known is None else situation


async def _after_daily(opened: OpenGame, daily: Daily) -> Parts:
    """The offers that matter most come first."""
    player, offers = opened.player, [Offer(Act.SHARE)]
    lines = [*await _counted_as(opened, daily), *await _streak(opened)]
    if daily.is_open and (prospect := await crown.prospect(player, daily.day)):
        lines.append(prospect)
    lines += [line for line in await _own_best(opened) if line.kind is not Say.BEST_STANDS]
    if daily.takes_entries and await dailies.is_missing_here(player, opened.saved):
        offers.append(Offer(Act.ADD_TO_SERVER))
    elif player.server:
        offers.append(Offer(Act.LEADERBOARD))
    if daily.secret_until:
        lines.append(Say.REVIEW_WAITS(closes=daily.secret_until))
    offers += _looking_back(opened)
    if await dailies.left_over(player):
        lines.append(Say.STREAK_AT_RISK())
        offers.append(Offer(Act.YESTERDAY))
    offers += [Offer(Act.DAILY, rules=rules) for rules in await dailies.still_to_play(player)]
    return lines, [*offers, Offer(Act.PRACTISE)]


async def _counted_as(opened: OpenGame, daily: Daily) -> list[Notice]:
    player, saved = opened.player, opened.saved
    if saved.outcome in (Outcome.LATE, Outcome.OVERDUE):
        return [Say.WON_LATE() if saved.outcome is Outcome.LATE else Say.WON_OVERDUE()]
    if not (saved.won and daily.is_open):
        return []
    assert saved.par is not None, "a daily is winnable"
    earned = points(saved.game.cost, saved.par, assisted=saved.assisted)
    if not player.server:
        return [Say.POINTS(count=earned), Say.NOT_IN_A_SERVER()]
    board = await standings.for_day(player.db.read, player.server, saved.game.rules.id, daily.day, 0, player.id)
    if not board.own:
        return [Say.POINTS(count=earned)]
    return [Say.PLACE_TODAY(count=earned, place=board.own.place, winners=board.players)]


def _after_lesson(opened: OpenGame) -> Parts:
    """It leads on to puzzles of the game that it taught, and those to a daily."""
    if not opened.saved.won:
        return [Say.LESSON_REPEATS()], [Offer(Act.LESSON), Offer(Act.PRACTISE)]
    return [Say.LESSON_OVER()], [Offer(Act.PUZZLE, rules=opened.game.rules), Offer(Act.PRACTISE)]


async def _after_match(opened: OpenGame, mode: InMatch) -> Parts:
    player, offers = opened.player, _looking_back(opened)
    scores, is_race = await matches.scorecard_for(player, mode.match), mode.match.kind is MatchKind.RACE
    if await names.is_hidden(player) and player.place == mode.match.place:
        lines = [Say.OFF_THE_CARD()]
    else:
        lines = [_in_race(scores, player.id) if is_race else _in_challenge(scores, player.id)]
    if is_race and scores.is_decided:
        if again := rematch(opened, mode):
            offers = [*again, *offers]
        else:
            lines.append(Say.REMATCH_IN_CHAT())
    if mode.secret_until:
        lines.append(Say.REVIEW_WAITS(closes=mode.secret_until))
        offers.append(Offer(Act.LOOK))  # after a quarter of an hour, only a tap can change a private message
    return lines, [*offers, Offer(Act.PRACTISE)]


def _in_race(scores: Scorecard, player: int) -> Notice:
    if not scores.finished:
        return Say.RACE_LEFT()
    place, winner = scores.place_of(player), scores.finished[0].entrant.name
    if place == 1:
        return Say.RACE_WON()
    return Say.RACE_PLACED(name=winner, place=place) if place else Say.RACE_LOST(name=winner)


def _in_challenge(scores: Scorecard, player: int) -> Notice:
    place = scores.place_of(player)
    rival = next((placed for placed in scores.finished if placed.entrant.player != player), None)
    if not place:
        return Say.CHALLENGE_MISSED()
    if not rival:
        return Say.CHALLENGE_LED()
    name, score = rival.entrant.name, rival.entrant.cost
    if place > rival.place:
        return Say.CHALLENGE_BEHIND(place=place, name=name, score=score)
    if place < rival.place and score <= scores.finished[0].entrant.cost:
        return Say.CHALLENGE_LED()  # by undos or by help, which the score would not explain
    kind = Say.CHALLENGE_TIED if place == rival.place else Say.CHALLENGE_AHEAD
    return kind(name=name, score=score)
