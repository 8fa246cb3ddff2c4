"""The daily post's message."""

from collections.abc import Callable
from dataclasses import replace

from bot import ui
from bot.buttons import actions
from bot.screens.server.leaderboard import POINTS, TIE_BREAK, medal, tie_breaks
from bot.screens.server.lines import packed, short
from engine.days import DAY
from engine.results.scoring import Span
from engine.rules.catalogue import DAILY_GAMES
from language import Phrase, day_name, plural, tr
from play.server.digest import CostliestMove, Digest, Leaders, Offering
from play.server.leaderboards import Listed
from render import text
from render.par_chart import chart_in_words
from render.server_garden import Bloom, draw_garden, garden_in_words
from render.wording import DIFFICULTIES, UNDOS, grade_of

# For each period: the headline for one champion, and for several.
CROWNS = {
    Span.WEEK: (Phrase("{name} is last week's champion"), Phrase("Last week's champions")),
    Span.MONTH: (Phrase("{name} is last month's champion"), Phrase("Last month's champions")),
}
GRANT_PICTURES = Phrase("With Attach Files in this channel, I would show this server's garden here.")


def compose(digest: Digest, *, pictured: bool) -> list[ui.Part]:
    above, below = _above_picture(digest), _below_picture(digest, pictured)
    while ui.length(above + below) > ui.MAX_TEXT and digest.yesterday.named:
        named, more = digest.yesterday
        digest = replace(digest, yesterday=Leaders(named[:-1], more + 1))
        above = _above_picture(digest)
    garden = [_garden(digest)] if pictured else []
    first, *others = DAILY_GAMES
    begin = [
        ui.button(tr("Play the Mini"), actions.DAILY(first), ui.PRIMARY),
        ui.button(tr("Learn to play"), actions.LESSON(first)),
    ]
    games = [ui.button(rules.name, actions.DAILY(rules)) for rules in others]
    last = [ui.button(tr("Leaderboard"), actions.LEADERBOARD(None)), ui.button(tr("Remind me"), actions.REMIND_ME())]
    return [ui.text(above), *garden, ui.text(below), ui.row(begin), *ui.rows(games), ui.row(last)]


def _above_picture(digest: Digest) -> str:
    lines = [line for span, champions in digest.champions.items() for line in _crown(span, champions)]
    lines.append(tr("### 🌸 Daily solitaire · {day}", day=day_name(digest.day)))
    if digest.yesterday.named:
        lines += [tr("**Yesterday's points**, highest first"), *_listed(digest.yesterday, _with_points)]
    if streak := _streak(digest):
        lines.append(streak)
    return "\n".join(lines)


def _below_picture(digest: Digest, pictured: bool) -> str:
    lines = [_costliest(digest.costliest)] if digest.costliest else []
    lines += [*map(_offered, digest.offerings), *_legend(digest), _footnote(digest)]
    if digest.reminded:
        lines.append("-# 🔔 " + " ".join(f"<@{player}>" for player in digest.reminded))
    if digest.role:
        lines.append(f"-# 🔔 <@&{digest.role}>")
    if not pictured:
        lines.append(f"-# {GRANT_PICTURES}")
    return "\n".join(lines)


def _garden(digest: Digest) -> ui.Picture:
    blooms = [Bloom(win.day.weekday(), grade_of(win.cost, win.par), win.game_id) for win in digest.garden]
    last_day = digest.day - DAY if digest.is_last_weeks else digest.day
    picture = draw_garden(
        blooms, last_day, digest.unplanted, is_over=digest.is_last_weeks, against_par=digest.against_par
    )
    words = garden_in_words(blooms, digest.unplanted, is_over=digest.is_last_weeks)
    return ui.Picture(picture, f"{words} {chart_in_words(digest.against_par)}" if digest.against_par else words)


def _costliest(move: CostliestMove) -> str:
    said = text.spoken(move.rules, move.position, move.decision)
    return plural(
        "🟨 **The costliest move** caught {count} player in {game}: {move}.",
        "🟨 **The costliest move** caught {count} players in {game}: {move}.",
        move.players,
        game=move.rules.name,
        move=said,
    )


def _offered(offering: Offering) -> str:
    facts = [f"**{offering.rules.name}**"]
    if offering.difficulty:
        facts += [tr("par {par}", par=offering.par), DIFFICULTIES[offering.difficulty]()]
    return "\n".join([" · ".join(facts), *_listed(offering.winners, _with_moves)])


def _footnote(digest: Digest) -> str:
    """The footnote must still be true on a later day, since the post may not be editable by then."""
    if digest.is_closed:
        rule = tr("This day has closed. The buttons open the current dailies.")
    else:
        rule = tr("One attempt at each. Par is the fewest moves that win.")
        rule += f" {ui.deadline(digest.closes_at)}"
    if not digest.others:
        return f"-# {rule}"
    if any(offering.winners.named for offering in digest.offerings):
        tried = plural("Also tried by {count} other.", "Also tried by {count} others.", digest.others)
    else:
        tried = plural("Tried by {count} member.", "Tried by {count} members.", digest.others)
    return f"-# {tried} {rule}"


def _listed(leaders: Leaders, entry: Callable[[Listed], str]) -> list[str]:
    more = [plural("and {count} more", "and {count} more", leaders.more)] if leaders.more else []
    return packed([*map(entry, leaders.named), *more])


def _marks(leader: Listed) -> str:
    """Writes in signs what decides a place among equals. A zero is left out, to keep the lists short."""
    second_best = f" ⚖️{leader.second_best}" if leader.second_best else ""
    undos = f" ↩️{leader.undos}" if leader.undos else ""
    return second_best + undos + (" 💡" if leader.assisted else "")


def _legend(digest: Digest) -> list[str]:
    """Explains only the signs that this post uses."""
    listed = [*digest.yesterday.named, *(winner for offering in digest.offerings for winner in offering.winners.named)]
    crowned = [champion for champions in digest.champions.values() for champion in champions.named]
    keys = []
    if any(one.second_best for one in listed) or any(one.second_best is not None for one in crowned):
        keys.append(f"⚖️ {TIE_BREAK}")
    if any(one.undos for one in listed):
        keys.append("↩️ " + tr("Fewer undos rank higher."))
    if any(one.assisted for one in listed):
        keys.append("💡 " + tr("Won with help."))
    return ["-# " + " ".join(keys)] if keys else []


def _with_points(leader: Listed) -> str:
    place, name = medal(leader.place), short(leader.name)
    return tr("{medal} {name} **{points} pts**", medal=place, name=name, points=leader.figure) + _marks(leader)


def _with_moves(leader: Listed) -> str:
    named = f"{medal(leader.place)} {short(leader.name)}"
    return plural("{name} in {count} move", "{name} in {count} moves", leader.figure, name=named) + _marks(leader)


def _crown(span: Span, champions: Leaders) -> list[str]:
    if not champions.named:
        return []
    (first, *others), (alone, shared) = champions.named, CROWNS[span]
    no_undos = [UNDOS(0)] if first.undos == 0 else []  # A board leaves this out, since it shows the rivals' undos.
    figures = " · ".join([f"**{POINTS(first.figure)}**", *tie_breaks(first), *no_undos])
    if not others:
        return [f"## 👑 {alone(name=short(first.name))}", figures]
    return [f"## 👑 {shared}", *_listed(champions, lambda champion: short(champion.name)), figures]


def _streak(digest: Digest) -> str:
    if digest.is_milestone:
        return plural(
            "🎊 **Server streak: {count} day!** Someone here has won on it.",
            "🎊 **Server streak: {count} days!** Someone here has won on every one of them.",
            digest.streak,
        )
    if digest.streak:
        return "-# " + plural("🔥 Server streak: {count} day", "🔥 Server streak: {count} days", digest.streak)
    if digest.is_closed:
        return ""
    if digest.ended_streak > 1:
        return plural(
            "🥀 The server's streak has ended, at {count} day. Win today to start another.",
            "🥀 The server's streak has ended, at {count} days. Win today to start another.",
            digest.ended_streak,
        )
    return "-# " + tr("A win today starts a server streak.")
