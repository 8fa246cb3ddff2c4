"""A match's public card."""

from collections.abc import Iterable

from bot import ui
from bot.buttons import actions
from bot.names import plain
from bot.reply import CardOf, Reply
from bot.screens.server.leaderboard import medal
from language import Phrase, all_of, plural, tr, tr_as
from play.match import races
from play.match.matches import Entrant, MatchKind, Scorecard
from render.wording import ASSISTED, PLAYERS, UNDOS, duration, score_line

LISTED = 20
BAR = 8
RACE = Phrase("{game} race")


def card(scores: Scorecard) -> Reply:
    match = scores.match
    draw = _challenge if match.kind is MatchKind.CHALLENGE else _race if match.deal else _lobby
    lines, buttons = draw(scores)
    return Reply([ui.text("\n".join(lines)), *ui.rows(buttons)], private=False, replace=True, subject=CardOf(match.id))


def _challenge(scores: Scorecard) -> tuple[list[str], list[ui.Component]]:
    match, places = scores.match, [place for place, _ in scores.finished]
    lines = ["### 🎯 " + tr("{game} challenge", game=match.rules.name)]
    if scores.is_open:
        lines.append(tr("One fresh deal, and one attempt each. The lowest score wins, and then the fewest undos."))
    else:
        lines.append(tr("These are the final standings.") if places else tr("Nobody won this one."))
    lines += [_standing(place, entrant, is_tied=places.count(place) > 1) for place, entrant in scores.finished[:LISTED]]
    facts = [tr("Par is {par}.", par=scores.par)]
    if len(places) > LISTED:
        facts.append(plural("{count} more win.", "{count} more wins.", len(places) - LISTED))
    if scores.unfinished:
        facts.append(plural("Not finished: {count} player.", "Not finished: {count} players.", len(scores.unfinished)))
    if scores.is_open:
        facts.append(_end(scores))
        buttons: list[ui.Component] = [
            ui.button(tr("Take the challenge"), actions.TAKE_CHALLENGE(match.id), ui.PRIMARY)
        ]
    else:
        buttons = [_own_board(scores), ui.button(tr("Play this deal"), actions.PRACTISE_MATCH(match.id))]
    return [*lines, f"-# {' '.join(facts)}"], buttons


def _standing(place: int, entrant: Entrant, *, is_tied: bool) -> str:
    facts = [f"{medal(place)} {plain(entrant.name)}", f"**{entrant.cost}**"]
    if entrant.undos:
        facts.append(UNDOS(entrant.undos))
    if is_tied:
        facts.append(tr("tied"))
    if entrant.assisted:
        facts.append(ASSISTED())
    return " · ".join(facts)


def _lobby(scores: Scorecard) -> tuple[list[str], list[ui.Component]]:
    match, heading = scores.match, f"### 🏁 {RACE(game=scores.match.rules.name)}"
    if not scores.is_open:
        again = ui.button(tr("Race again"), actions.REMATCH(match.id))
        return [heading, tr("This lobby closed before its race began.")], [again]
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


def _race(scores: Scorecard) -> tuple[list[str], list[ui.Component]]:
    match = scores.match
    lines = [f"### 🏁 {RACE(game=match.rules.name)}"]
    if scores.finished:
        lines.append(tr("🏆 **{name} wins!**", name=plain(scores.finished[0].entrant.name)))
    elif not scores.is_open:
        lines.append(tr("This race has no winner to show."))
    lines += [
        f"{medal(place)} {plain(entrant.name)} · {duration(entrant.seconds)} · {score_line(entrant.cost, scores.par)}"
        for place, entrant in scores.finished
    ]
    if scores.is_open:
        cards = match.rules.deal(1).cards_left
        lines += [_progress(entrant, cards) for entrant in scores.unfinished]
        lines.append(" ".join([tr("-# The bars count cards sent home."), _end(scores)]))
    elif scores.unfinished:
        lines.append(tr("-# Did not finish: {names}.", names=_names(scores.unfinished)))
    rematch = [ui.button(tr("Rematch"), actions.REMATCH(match.id), ui.PRIMARY)] if scores.is_decided else []
    return lines, [*rematch, _own_board(scores)]


def _own_board(scores: Scorecard) -> ui.Component:
    return ui.button(
        tr("My board"), actions.MATCH_BOARD(scores.match.id), ui.PLAIN if scores.is_decided else ui.PRIMARY
    )


def _progress(entrant: Entrant, cards: int) -> str:
    filled = BAR * entrant.sent_home // cards
    state = (
        tr_as("of a race", "out") if entrant.is_over else tr("{sent} of {cards}", sent=entrant.sent_home, cards=cards)
    )
    return f"{'▰' * filled}{'▱' * (BAR - filled)} {plain(entrant.name)} · {state}"


def _names(entrants: Iterable[Entrant]) -> str:
    return all_of(plain(entrant.name) for entrant in entrants)


def _end(scores: Scorecard) -> str:
    return ui.closing_time(int(scores.match.ends_at))
