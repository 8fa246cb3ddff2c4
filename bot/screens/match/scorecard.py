"""A match's public card, and what is said of a match on an entrant's own board."""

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


def goal(scores: Scorecard) -> str:
    """For an entrant who is about to play."""
    match = scores.match
    if not scores.is_open:
        return f"-# This {match.kind} is over, but you can finish your game."
    if match.kind is MatchKind.RACE:
        return f"🏁 **Go!** The first to finish wins. It ends {_end(scores)}."
    if not scores.finished:
        return "🎯 Win with as low a score as you can."
    leader = scores.finished[0].entrant
    return f"🎯 The score to beat is **{leader.cost}**, by {plain(leader.name)}{_help(leader)}."


def verdict(scores: Scorecard, player: int) -> str:
    """For an entrant whose game is over: who did better."""
    own = scores.place_of(player)
    rivals = [placed for placed in scores.finished if placed.entrant.player != player]
    if scores.match.kind is MatchKind.RACE:
        if own == 1:
            return "🏆 You won the race!"
        winner = next((f"{plain(entrant.name)} won the race." for place, entrant in rivals if place == 1), "")
        return f"🏁 {winner} You came in at number {own}." if own else f"🏁 {winner or 'You are out of the race.'}"
    if not rivals:
        return "🏆 You lead the challenge." if own else "🎯 This game is not on the challenge's card."
    place, best = rivals[0]
    rival = f"{plain(best.name)}'s {best.cost}{_help(best)}"
    if not own:
        return f"🎯 This game is not on the challenge's card, where the best is {rival}."
    if own == place:
        return f"🤝 You tied with {rival}."
    return (
        f"🏆 You beat {rival}, and lead the challenge!" if own < place else f"🎯 You are number {own}, behind {rival}."
    )


def _challenge(scores: Scorecard) -> tuple[list[str], list[ui.Component]]:
    match, places = scores.match, [place for place, _ in scores.finished]
    author = plain(scores.host.name) if scores.host else "Someone"
    lines = [f"### 🎯 {match.rules.name} challenge"]
    lines.append(f"{author} won this deal. Can you do better?" if scores.is_open else "These are the final standings.")
    lines += [
        f"{medal(place)} {plain(entrant.name)} · **{entrant.cost}**{' · tied' * (places.count(place) > 1)}"
        + " · assisted" * entrant.assisted
        for place, entrant in scores.finished[:LISTED]
    ]
    facts = [
        len(places) > LISTED and f"{counted(len(places) - LISTED, 'more win')}.",
        scores.unfinished and f"Not finished: {counted(len(scores.unfinished), 'player')}.",
        scores.par is not None and f"Par is {scores.par}.",
        scores.is_open and f"Your first attempt counts. It closes {_end(scores)}.",
    ]
    lines.append(f"-# {' '.join(fact for fact in facts if isinstance(fact, str)) or 'It has closed.'}")
    if scores.is_open:
        return lines, [ui.button("Take the challenge", actions.TAKE_CHALLENGE(match.id), ui.PRIMARY)]
    return lines, [ui.button("Play this deal", actions.PRACTISE_MATCH(match.id))]


def _lobby(scores: Scorecard) -> tuple[list[str], list[ui.Component]]:
    match, heading = scores.match, f"### 🏁 {scores.match.rules.name} race"
    if not scores.is_open:
        return [heading, "This lobby closed before its race began."], [
            ui.button("Race again", actions.REMATCH(match.id))
        ]
    minutes = counted(races.time_limit(match.rules) // 60, "minute")
    starter = plain(scores.host.name) if scores.host else "A moderator"
    lines = [
        heading,
        f"One fresh deal, no hints, {minutes}. The first to finish wins.",
        f"**{counted(len(scores.unfinished), 'player')}:** {', '.join(plain(one.name) for one in scores.unfinished)}",
        f"-# For {races.FEWEST} to {races.MOST}. {starter} starts it. The lobby closes {_end(scores)}.",
    ]
    return lines, [
        ui.button("Join", actions.JOIN_RACE(match.id), ui.PRIMARY),
        ui.button("Leave", actions.LEAVE_RACE(match.id)),
        ui.button("Start", actions.START_RACE(match.id), ui.GOOD),
    ]


def _race(scores: Scorecard) -> tuple[list[str], list[ui.Component]]:
    match = scores.match
    lines = [f"### 🏁 {match.rules.name} race"]
    if winners := [entrant for place, entrant in scores.finished if place == 1]:
        lines.append(f"🏆 **{plain(winners[0].name)} wins!**")
    elif not (scores.is_open or match.finishers):
        lines.append("Nobody finished this one.")
    lines += [
        f"{medal(place)} {plain(entrant.name)} · {duration(entrant.seconds)} · {score_line(entrant.cost, scores.par)}"
        for place, entrant in scores.finished
    ]
    buttons = [ui.button("My board", actions.MATCH_BOARD(match.id), ui.PLAIN if match.finishers else ui.PRIMARY)]
    if scores.is_open:
        cards = match.rules.deal(1).cards_left
        lines += [_progress(entrant, cards) for entrant in scores.unfinished]
        lines.append(f"-# The bars count cards sent home. It ends {_end(scores)}.")
    elif scores.unfinished:
        lines.append(f"-# Did not finish: {', '.join(plain(entrant.name) for entrant in scores.unfinished)}.")
    if match.finishers or not scores.is_open:
        buttons.insert(0, ui.button("Rematch", actions.REMATCH(match.id), ui.PRIMARY))
    return lines, buttons


def _progress(entrant: Entrant, cards: int) -> str:
    filled = -(-BAR * entrant.sent_home // cards)
    state = "out" if entrant.is_over else f"{entrant.sent_home} of {cards}"
    return f"{'▰' * filled}{'▱' * (BAR - filled)} {plain(entrant.name)} · {state}"


def _end(scores: Scorecard) -> str:
    return ui.countdown(int(scores.match.ends_at))


def _help(entrant: Entrant) -> str:
    return " (assisted)" if entrant.assisted else ""
