"""The daily post's message, and its Remind me button."""

from collections.abc import Callable

from bot import ui
from bot.buttons import actions
from bot.reply import Reply, note
from bot.screens.server.leaderboard import medal
from bot.screens.server.lines import packed, short
from engine.catalogue import DAILY_GAMES
from engine.days import DAY
from engine.scoring import Span
from language import day_name
from play.player import Player
from play.server import reminders
from play.server.digest import CostliestMove, Digest, Leaders, Named, Offering
from render import text
from render.par_chart import chart_in_words
from render.server_garden import Bloom, draw_garden, garden_in_words
from render.wording import counted, grade_of

CROWNS = {Span.WEEK: "Last week's champion", Span.MONTH: "Last month's champion"}
GRANT_PICTURES = "With Attach Files in this channel, I would show this server's garden here."


def compose(told: Digest, *, pictured: bool) -> list[ui.Part]:
    above = [f"### 🌸 Daily solitaire · {day_name(told.day)}"]
    for span, champions in told.champions.items():
        above += _crown(span, champions)
    if told.yesterday.named:
        above += ["**Yesterday's points**, highest first", *_listed(told.yesterday, _with_points)]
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
        ui.button("Play the Mini", actions.DAILY(first), ui.PRIMARY),
        ui.button("Learn to play", actions.LESSON(first)),
        *(ui.button(rules.name, actions.DAILY(rules)) for rules in others),
        ui.button("Leaderboard", actions.LEADERBOARD(None)),
        ui.button("Remind me", actions.REMIND_ME()),
    ]
    return [ui.text("\n".join(above)), *garden, ui.text("\n".join(below)), *ui.rows(buttons, 2)]


async def remind_me(player: Player) -> Reply:
    """Everyone sees the same button, so the answer shows the player's own state, and only the answer can stop it."""
    if await reminders.is_on(player):
        state = "Your reminder is already on."
    else:
        await reminders.start(player)
        state = "Your reminder is on."
    return note(
        f"🔔 {state} The daily post will mention you, until you go {reminders.IDLE_DAYS} days without playing.",
        ui.button("Stop reminding me", actions.STOP_REMINDING()),
    )


async def stop_reminding(player: Player) -> Reply:
    await reminders.stop(player)
    again = ui.button("Remind me", actions.REMIND_ME())
    return note("🔕 Your reminder is off. The daily post will no longer mention you.", again, replace=True)


def _garden(told: Digest) -> ui.Picture:
    blooms = [Bloom(win.day.weekday(), grade_of(win.cost, win.par), win.game_id) for win in told.garden]
    last_day = told.day - DAY if told.is_last_weeks else told.day
    picture = draw_garden(blooms, last_day, told.unplanted, is_over=told.is_last_weeks, against_par=told.against_par)
    words = garden_in_words(blooms, told.unplanted, is_over=told.is_last_weeks)
    return ui.Picture(picture, f"{words} {chart_in_words(told.against_par)}" if told.against_par else words)


def _costliest(move: CostliestMove) -> str:
    said = text.spoken(move.rules, move.position, move.decision)
    return f"🟨 **The costliest move** caught {counted(move.players, 'player')} in {move.rules.name}: {said}."


def _offered(offering: Offering) -> str:
    facts = f" · par {offering.par} · {offering.difficulty.capitalize()}" if offering.difficulty else ""
    return "\n".join([f"**{offering.rules.name}**{facts}", *_listed(offering.winners, _with_score)])


def _footnote(told: Digest) -> str:
    """It must read true on a later day too, even if it cannot be edited by then."""
    if told.is_closed:
        rule = "This day has closed. The buttons open the current dailies."
    else:
        rule = f"One attempt at each, in private. The fewest paid moves win. {ui.closing_time(told.closes_at)}"
    if not told.others:
        return f"-# {rule}"
    if any(offering.winners.named for offering in told.offerings):
        return f"-# Also tried by {counted(told.others, 'other')}. {rule}"
    return f"-# Tried by {counted(told.others, 'member')}. {rule}"


def _listed(leaders: Leaders, entry: Callable[[Named], str]) -> list[str]:
    more = [f"and {leaders.more:,} more"] if leaders.more else []
    return packed([*map(entry, leaders.named), *more])


def _with_points(leader: Named) -> str:
    return f"{medal(leader.place)} {short(leader.name)} **{leader.figure} pts**"


def _with_score(leader: Named) -> str:
    entry = f"{medal(leader.place)} {short(leader.name)} in {counted(leader.figure, 'move')}"
    return f"{entry} 💡" if leader.assisted else entry


def _crown(span: Span, champions: Leaders) -> list[str]:
    if not champions.named:
        return []
    title = CROWNS[span] if len(champions.named) == 1 else f"{CROWNS[span]}s"
    names = _listed(champions, lambda champion: f"👑 {short(champion.name)}")
    return [f"**{title}**, with **{champions.named[0].figure} pts**", *names]


def _streak(told: Digest) -> str:
    if told.is_milestone:
        return f"🎊 **Server streak: {counted(told.streak, 'day')}!** Someone here has won on every one of them."
    if told.streak:
        return f"🔥 Server streak: {counted(told.streak, 'day')}"
    if told.is_closed:
        return ""
    if told.ended_streak > 1:
        return f"🥀 The server's streak has ended, at {counted(told.ended_streak, 'day')}. Win today to start another."
    return "A win today starts a server streak."
