"""A match's scoreboard, which is its public message."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from bot import ui
from bot.buttons import actions
from bot.names import plain
from bot.reply import Reply, ScoreboardOf, SeatAt, note
from bot.screens.game.board import VOICES
from bot.screens.match import lanes
from bot.screens.server.leaderboard import medal
from bot.screens.tournament import public
from language import Language, Phrase, all_of, plural, speaking, tr, tr_as
from play.core import Core
from play.match import matches, races
from play.match.lanes import lane_of
from play.match.matches import Entrant, MatchKind, Scoreboard
from play.player import Player
from play.tournament import standings
from render.wording import ASSISTED, MOVES, PLAYERS, UNDOS, duration

LISTED = 20
LONGEST_NAME = 64  # With names of this length, the standings and those who gave up still fit one message.
RACE = Phrase("{game} race")


async def current(core: Core, match_id: int, language: Language) -> Reply:
    if (await matches.load(core.db.instant, match_id)).kind is MatchKind.TOURNAMENT:
        rounds = await standings.of(core, match_id)
        with speaking(language):
            return Reply(public.scoreboard(rounds), private=False, replace=True, subject=ScoreboardOf(match_id))
    scores = await matches.scoreboard(core, match_id)
    draw = _challenge if scores.match.kind is MatchKind.CHALLENGE else _race if scores.match.deal else _lobby
    with speaking(language):
        lines, buttons = draw(scores)
        parts = [ui.text("\n".join(lines)), *ui.rows(buttons)]
        return Reply(parts, private=False, replace=True, subject=ScoreboardOf(match_id))


async def post(host: Player, match: int) -> Reply:
    reply = await current(host.core, match, host.public_language)
    return replace(reply, replace=False, unless_public=partial(matches.withdraw, host.core, match))


async def lobby_and_seat(player: Player, match: int, *, is_new: bool) -> list[Reply]:
    """Only a new lobby is posted."""
    return [await post(player, match), seat(player, match)] if is_new else [seat(player, match)]


def seat(player: Player, match: int) -> Reply:
    """A seat is the private message in which a racer's board will appear."""
    words = tr("🏁 You are in. Your board appears here when the race starts.")
    if player.is_alone:
        words = tr("🏁 Nobody can join you here. Open a race in a server or a group DM.")
    return replace(note(words), subject=SeatAt(match, player))


def countdown(starts_at: int) -> str:
    # Note: {time} is written as "in 5 seconds", and in an old message as "7 minutes ago".
    return tr("🚦 **Get ready!**\nStart of the race: {time}.", time=ui.countdown(starts_at))


def _challenge(scores: Scoreboard) -> tuple[list[str], list[ui.Component]]:
    match, places = scores.match, [place for place, _ in scores.finished]
    lines = ["### 🎯 " + tr("{game} challenge", game=match.rules.name)]
    if scores.is_open:
        lines.append(
            tr("One deal, one attempt each. Wins without help come first, then fewest moves, then fewest undos.")
        )
    else:
        lines.append(tr("These are the final standings.") if places else tr("Nobody won this one."))
    lines += [_standing(place, entrant, is_tied=places.count(place) > 1) for place, entrant in scores.finished[:LISTED]]
    facts = [tr("Par is {par}.", par=scores.par)]
    if len(places) > LISTED:
        facts.append(plural("{count} more win.", "{count} more wins.", len(places) - LISTED))
    if playing := sum(not entrant.gave_up for entrant in scores.unfinished):
        facts.append(plural("Not finished: {count} player.", "Not finished: {count} players.", playing))
    lines += _gave_up(scores)
    if scores.is_open:
        facts.append(_end(scores))
        buttons: list[ui.Component] = [
            ui.button(tr("Take the challenge"), actions.TAKE_CHALLENGE(match.id), ui.PRIMARY),
            ui.button(tr("End early"), actions.ASK_TO_END(match.id)),
        ]
    else:
        buttons = [_own_board(scores), ui.button(tr("Play this deal"), actions.PRACTISE_MATCH(match.id))]
    return [*lines, f"-# {' '.join(facts)}"], buttons


def _standing(place: int, entrant: Entrant, *, is_tied: bool) -> str:
    facts = [f"{medal(place)} {plain(entrant.name, LONGEST_NAME)}", f"**{MOVES(entrant.cost)}**"]
    if entrant.undos:
        facts.append(UNDOS(entrant.undos))
    if is_tied:
        facts.append(tr("tied"))
    if entrant.assisted:
        facts.append(ASSISTED())
    return " · ".join(facts)


def _lobby(scores: Scoreboard) -> tuple[list[str], list[ui.Component]]:
    match, heading = scores.match, f"### 🏁 {RACE(game=scores.match.rules.name)}"
    if not scores.is_open:
        again = ui.button(tr("Race again"), actions.REMATCH(match.id))
        return [heading, races.NEVER_BEGAN()], [again]
    size = tr("For {fewest} to {most}.", fewest=races.FEWEST, most=races.MOST)
    who = (
        tr("{name} starts it.", name=plain(scores.starter.name))
        if scores.starter
        else tr("The first to join starts it.")
    )
    lines = [
        heading,
        plural(
            "One fresh deal, no hints, {count} minute. The first to finish wins.",
            "One fresh deal, no hints, {count} minutes. The first to finish wins.",
            races.time_limit(match.rules) // 60,
        ),
        f"**{PLAYERS(len(scores.unfinished))}:** {_names(scores.unfinished)}",
        f"-# {size} {who} {_end(scores)}",
    ]
    return lines, [
        ui.button(tr("Join"), actions.JOIN_RACE(match.id), ui.PRIMARY),
        ui.button(tr("Leave"), actions.LEAVE_RACE(match.id)),
        ui.button(tr_as("a race", "Start"), actions.START_RACE(match.id), ui.GOOD),
    ]


def _race(scores: Scoreboard) -> tuple[list[str], list[ui.Component]]:
    match = scores.match
    lines = [f"### 🏁 {RACE(game=match.rules.name)}"]
    if scores.is_counting_down:
        return [*lines, countdown(int(match.starts_at)), _names(scores.unfinished)], [_own_board(scores)]
    if scores.finished:
        lines.append(tr("🏆 **{name} wins!**", name=plain(scores.finished[0].entrant.name)))
    elif not scores.is_open:
        lines.append(tr("This race has no winner to show."))
    lines += [
        f"{medal(place)} {plain(entrant.name)} · {duration(entrant.seconds)} · {MOVES(entrant.cost)}"
        for place, entrant in scores.finished
    ]
    if scores.is_open:
        lines += [lanes.written(lane_of(entrant, match), LONGEST_NAME) for entrant in scores.unfinished]
        lines.append(" ".join([tr("-# The bars count cards sent home."), _end(scores)]))
    else:
        if too_slow := [entrant for entrant in scores.unfinished if not entrant.gave_up]:
            lines.append(tr("-# Did not finish: {names}.", names=_names(too_slow)))
        lines += _gave_up(scores)
    rematch = [ui.button(tr("Rematch"), actions.REMATCH(match.id), ui.PRIMARY)] if scores.is_decided else []
    return lines, [*rematch, _own_board(scores)]


def _own_board(scores: Scoreboard) -> ui.Component:
    return ui.button(
        tr("My board"), actions.MATCH_BOARD(scores.match.id), ui.PLAIN if scores.is_decided else ui.PRIMARY
    )


def _gave_up(scores: Scoreboard) -> list[str]:
    names = [entrant.name for entrant in scores.unfinished if entrant.gave_up]
    return [tr("-# Gave up: {names}.", names=VOICES[False].format_field(names, "names"))] if names else []


def _names(entrants: Iterable[Entrant]) -> str:
    return all_of(plain(entrant.name) for entrant in entrants)


def _end(scores: Scoreboard) -> str:
    return ui.deadline(int(scores.match.ends_at), is_soon=scores.match.kind is MatchKind.RACE)
