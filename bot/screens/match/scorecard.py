"""A match's public card."""

from bot import ui
from bot.buttons import actions
from bot.names import plain
from bot.reply import CardOf, Reply
from bot.screens.server.leaderboard import medal
from play.match import races
from play.match.matches import Entrant, MatchKind, Scorecard
from render.wording import counted, duration, score_line

LISTED = 20
BAR = 8


def card(scores: Scorecard) -> Reply:
    match = scores.match
    draw = _challenge if match.kind is MatchKind.CHALLENGE else _race if match.deal else _lobby
    lines, buttons = draw(scores)
    return Reply([ui.text("\n".join(lines)), *ui.rows(buttons)], private=False, replace=True, subject=CardOf(match.id))


def _challenge(scores: Scorecard) -> tuple[list[str], list[ui.Component]]:
    match, places = scores.match, [place for place, _ in scores.finished]
    lines = [f"### 🎯 {match.rules.name} challenge"]
    if scores.is_open:
        lines.append("One fresh deal, and one attempt each. The lowest score wins, and then the fewest undos.")
    else:
        lines.append("These are the final standings." if places else "Nobody won this one.")
    lines += [_standing(place, entrant, is_tied=places.count(place) > 1) for place, entrant in scores.finished[:LISTED]]
    facts = [f"Par is {scores.par}."]
    if len(places) > LISTED:
        facts.append(f"{counted(len(places) - LISTED, 'more win')}.")
    if scores.unfinished:
        facts.append(f"Not finished: {counted(len(scores.unfinished), 'player')}.")
    if scores.is_open:
        facts.append(_end(scores))
        buttons: list[ui.Component] = [ui.button("Take the challenge", actions.TAKE_CHALLENGE(match.id), ui.PRIMARY)]
    else:
        buttons = [_own_board(scores), ui.button("Play this deal", actions.PRACTISE_MATCH(match.id))]
    return [*lines, f"-# {' '.join(facts)}"], buttons


def _standing(place: int, entrant: Entrant, *, is_tied: bool) -> str:
    facts = [f"{medal(place)} {plain(entrant.name)}", f"**{entrant.cost}**"]
    if entrant.undos:
        facts.append(counted(entrant.undos, "undo"))
    if is_tied:
        facts.append("tied")
    if entrant.assisted:
        facts.append("assisted")
    return " · ".join(facts)


def _lobby(scores: Scorecard) -> tuple[list[str], list[ui.Component]]:
    match, heading = scores.match, f"### 🏁 {scores.match.rules.name} race"
    if not scores.is_open:
        again = ui.button("Race again", actions.REMATCH(match.id))
        return [heading, "This lobby closed before its race began."], [again]
    minutes = counted(races.time_limit(match.rules) // 60, "minute")
    starter = plain(scores.starter.name) if scores.starter else "The first to join"
    lines = [
        heading,
        f"One fresh deal, no hints, {minutes}. The first to finish wins.",
        f"**{counted(len(scores.unfinished), 'player')}:** {', '.join(plain(one.name) for one in scores.unfinished)}",
        f"-# For {races.FEWEST} to {races.MOST}. {starter} starts it. {_end(scores)}",
    ]
    return lines, [
        ui.button("Join", actions.JOIN_RACE(match.id), ui.PRIMARY),
        ui.button("Leave", actions.LEAVE_RACE(match.id)),
        ui.button("Start", actions.START_RACE(match.id), ui.GOOD),
    ]


def _race(scores: Scorecard) -> tuple[list[str], list[ui.Component]]:
    match = scores.match
    lines = [f"### 🏁 {match.rules.name} race"]
    if scores.finished:
        lines.append(f"🏆 **{plain(scores.finished[0].entrant.name)} wins!**")
    elif not scores.is_open:
        lines.append("This race has no winner to show.")
    lines += [
        f"{medal(place)} {plain(entrant.name)} · {duration(entrant.seconds)} · {score_line(entrant.cost, scores.par)}"
        for place, entrant in scores.finished
    ]
    if scores.is_open:
        cards = match.rules.deal(1).cards_left
        lines += [_progress(entrant, cards) for entrant in scores.unfinished]
        lines.append(f"-# The bars count cards sent home. {_end(scores)}")
    elif scores.unfinished:
        lines.append(f"-# Did not finish: {', '.join(plain(entrant.name) for entrant in scores.unfinished)}.")
    rematch = [ui.button("Rematch", actions.REMATCH(match.id), ui.PRIMARY)] if scores.is_decided else []
    return lines, [*rematch, _own_board(scores)]


def _own_board(scores: Scorecard) -> ui.Component:
    return ui.button("My board", actions.MATCH_BOARD(scores.match.id), ui.PLAIN if scores.is_decided else ui.PRIMARY)


def _progress(entrant: Entrant, cards: int) -> str:
    filled = BAR * entrant.sent_home // cards
    state = "out" if entrant.is_over else f"{entrant.sent_home} of {cards}"
    return f"{'▰' * filled}{'▱' * (BAR - filled)} {plain(entrant.name)} · {state}"


def _end(scores: Scorecard) -> str:
    return ui.closing_time(int(scores.match.ends_at))
