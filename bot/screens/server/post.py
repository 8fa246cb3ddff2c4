"""The daily post's message."""

from collections.abc import Callable

from bot import ui
from bot.buttons import actions
from bot.screens.server.leaderboard import medal
from bot.screens.server.lines import packed, short
from engine.days import DAY
from engine.results.scoring import Span
from engine.rules.catalogue import DAILY_GAMES
from language import Phrase, Plural, day_name, plural, tr
from play.server.digest import CostliestMove, Digest, Leaders, Named, Offering
from render import text
from render.par_chart import chart_in_words
from render.server_garden import Bloom, draw_garden, garden_in_words
from render.wording import DIFFICULTIES, grade_of

CROWNS = {
    Span.WEEK: Plural(
        "**Last week's champion**, with **{points} pts**", "**Last week's champions**, with **{points} pts**"
    ),
    Span.MONTH: Plural(
        "**Last month's champion**, with **{points} pts**", "**Last month's champions**, with **{points} pts**"
    ),
}
GRANT_PICTURES = Phrase("With Attach Files in this channel, I would show this server's garden here.")


def compose(told: Digest, *, pictured: bool) -> list[ui.Part]:
    above = [tr("### 🌸 Daily solitaire · {day}", day=day_name(told.day))]
    for span, champions in told.champions.items():
        above += _crown(span, champions)
    if told.yesterday.named:
        above += [tr("**Yesterday's points**, highest first"), *_listed(told.yesterday, _with_points)]
    if streak := _streak(told):
        above.append(streak)
    below = [*map(_offered, told.offerings), _footnote(told)]
    if told.costliest:
        below.insert(0, _costliest(told.costliest))
    if told.reminded:
        below.append("-# 🔔 " + " ".join(f"<@{player}>" for player in told.reminded))
    if told.role:
        below.append(f"-# 🔔 <@&{told.role}>")
    if not pictured:
        below.append(f"-# {GRANT_PICTURES}")
    garden = [_garden(told)] if pictured else []
    first, *others = DAILY_GAMES
    buttons = [
        ui.button(tr("Play the Mini"), actions.DAILY(first), ui.PRIMARY),
        ui.button(tr("Learn to play"), actions.LESSON(first)),
        *(ui.button(rules.name, actions.DAILY(rules)) for rules in others),
        ui.button(tr("Leaderboard"), actions.LEADERBOARD(None)),
        ui.button(tr("Remind me"), actions.REMIND_ME()),
    ]
    return [ui.text("\n".join(above)), *garden, ui.text("\n".join(below)), *ui.rows(buttons, 2)]


def _garden(told: Digest) -> ui.Picture:
    blooms = [Bloom(win.day.weekday(), grade_of(win.cost, win.par), win.game_id) for win in told.garden]
    last_day = told.day - DAY if told.is_last_weeks else told.day
    picture = draw_garden(blooms, last_day, told.unplanted, is_over=told.is_last_weeks, against_par=told.against_par)
    words = garden_in_words(blooms, told.unplanted, is_over=told.is_last_weeks)
    return ui.Picture(picture, f"{words} {chart_in_words(told.against_par)}" if told.against_par else words)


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
    return "\n".join([" · ".join(facts), *_listed(offering.winners, _with_score)])


def _footnote(told: Digest) -> str:
    """It must read true on a later day too, even if it cannot be edited by then."""
    if told.is_closed:
        rule = tr("This day has closed. The buttons open the current dailies.")
    else:
        rule = " ".join(
            [tr("One attempt at each, in private. The fewest paid moves win."), ui.closing_time(told.closes_at)]
        )
    if not told.others:
        return f"-# {rule}"
    if any(offering.winners.named for offering in told.offerings):
        tried = plural("Also tried by {count} other.", "Also tried by {count} others.", told.others)
    else:
        tried = plural("Tried by {count} member.", "Tried by {count} members.", told.others)
    return f"-# {tried} {rule}"


def _listed(leaders: Leaders, entry: Callable[[Named], str]) -> list[str]:
    """Undos are shown where they alone explain a place."""
    more = [plural("and {count} more", "and {count} more", leaders.more)] if leaders.more else []
    best_place = {leader.figure: leader.place for leader in reversed(leaders.named)}
    entries = [
        f"{entry(one)} ↩️{one.undos}" if one.undos and one.place > best_place[one.figure] else entry(one)
        for one in leaders.named
    ]
    return packed([*entries, *more])


def _with_points(leader: Named) -> str:
    return tr(
        "{medal} {name} **{points} pts**", medal=medal(leader.place), name=short(leader.name), points=leader.figure
    )


def _with_score(leader: Named) -> str:
    named = f"{medal(leader.place)} {short(leader.name)}"
    entry = plural("{name} in {count} move", "{name} in {count} moves", leader.figure, name=named)
    return f"{entry} 💡" if leader.assisted else entry


def _crown(span: Span, champions: Leaders) -> list[str]:
    if not champions.named:
        return []
    crowned = _listed(champions, lambda champion: f"👑 {short(champion.name)}")
    return [CROWNS[span](len(champions.named), points=champions.named[0].figure), *crowned]


def _streak(told: Digest) -> str:
    if told.is_milestone:
        return plural(
            "🎊 **Server streak: {count} day!** Someone here has won on it.",
            "🎊 **Server streak: {count} days!** Someone here has won on every one of them.",
            told.streak,
        )
    if told.streak:
        return plural("🔥 Server streak: {count} day", "🔥 Server streak: {count} days", told.streak)
    if told.is_closed:
        return ""
    if told.ended_streak > 1:
        return plural(
            "🥀 The server's streak has ended, at {count} day. Win today to start another.",
            "🥀 The server's streak has ended, at {count} days. Win today to start another.",
            told.ended_streak,
        )
    return tr("A win today starts a server streak.")
