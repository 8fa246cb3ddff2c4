"""The lines that a tournament's messages share."""

from collections.abc import Sequence

from bot import ui
from bot.names import is_visible, plain
from bot.screens.server.leaderboard import POINTS, YOU, medal
from language import Phrase, Plural, all_of, plural, tr
from play.match.matches import Round
from play.tournament.organising import LONGEST_NAME, Pace, Plan
from play.tournament.standings import Standing, Standings
from render.wording import DIFFICULTIES, UNDOS

ROUNDS = Plural("{count} round", "{count} rounds")
MIX = Phrase("A mix of the main games")
PACES = {Pace.DAILY: Phrase("A round each day"), Pace.ALL_AT_ONCE: Phrase("All rounds at once")}
HOW_TO_WIN = Phrase("One attempt at each round. The most points win, and then the fewest undos.")
MARKS = {"–": Phrase("`–` is a round not played."), "…": Phrase("`…` is a round still in play.")}
ROUNDS_IN_LINE = 3
MOST_NAMED = 3  # This many winners are named in one sentence.


def unnamed(plan: Plan) -> str:
    """Returns the title of a tournament that has no name."""
    return tr("{game} tournament", game=plan.rules.name) if plan.rules else tr("Solitaire tournament")


def title(plan: Plan) -> str:
    return plain(plan.name, 4 * LONGEST_NAME, LONGEST_NAME) if is_visible(plan.name) else unnamed(plan)


def heading(plan: Plan) -> str:
    return f"### 🏆 {title(plan)}"


def terms(plan: Plan) -> str:
    """The terms share a phone's line with the number of players. A title that names the game is not repeated."""
    terms = [DIFFICULTIES[plan.difficulty](), ROUNDS(plan.rounds)]
    if not plan.rules:
        terms.insert(0, tr("Mixed games"))
    elif is_visible(plan.name):
        terms.insert(0, plan.rules.name)
    return " · ".join(terms)


def state(scores: Standings) -> str:
    """Says what is open and until when, or else how it ended, in words that still make sense in an old message."""
    if not scores.is_open:
        return result(scores)
    if not scores.begun:
        start = int(scores.match.starts_at)
        when = f"{ui.local_time(start)} ({ui.countdown(start)})"
        return tr("**Start:** {when}", when=when)
    latest = scores.begun[-1]
    deadline = ui.deadline(int(latest.ends_at))
    if scores.plan.pace is Pace.DAILY and scores.plan.rounds > 1:
        which = tr("Round {number} of {rounds}", number=latest.number, rounds=scores.plan.rounds)
        return f"**{which}** · {deadline}"
    return deadline


def result(scores: Standings) -> str:
    if scores.match.is_cancelled:
        return tr("This tournament was cancelled.")
    if not scores.winners:
        return tr("This tournament has no winner to show.")
    if scores.winners == 1:
        return tr("🏆 **{name} wins!**", name=winners(scores))
    return tr("🏆 **{names} share first place!**", names=winners(scores))


def winners(scores: Standings) -> str:
    named = [plain(leader.name) for leader in scores.leaders[:MOST_NAMED]]
    if others := scores.winners - len(named):
        named.append(plural("{count} other", "{count} others", others))
    return all_of(named)


def line(scores: Standings, standing: Standing) -> str:
    """The points of many rounds get a line of their own, since a phone would wrap them anyway."""
    place = f"{medal(standing.place)} " if standing.points else ""
    facts = [place + plain(standing.name), f"**{POINTS(standing.points)}**"]
    if standing.shares_points and standing.points:
        facts.append(UNDOS(standing.undos))
    marks = [_mark(scores, standing, round) for round in scores.begun]
    by_round = "`" + "\xa0".join(marks) + "`"
    if 1 < len(marks) <= ROUNDS_IN_LINE:
        facts.append(by_round)
    written = " · ".join(facts) + (f" {YOU}" if standing == scores.own else "")
    return f"{written}\n-# {by_round}" if len(marks) > ROUNDS_IN_LINE else written


def _mark(scores: Standings, standing: Standing, round: Round) -> str:
    if not (attempt := standing.attempts.get(round.number)):
        return "–"
    return str(attempt.points or 0) if attempt.is_over or scores.match.is_over(round, scores.now) else "…"


def legend(scores: Standings, lines: Sequence[Standing]) -> list[str]:
    """Explains only the marks that these lines show."""
    if not lines or len(scores.begun) < 2:
        return []
    shown = {_mark(scores, standing, round) for standing in lines for round in scores.begun}
    return [tr("The small numbers are each round's points."), *(MARKS[mark]() for mark in MARKS if mark in shown)]
