"""The daily post's message, and its Remind me button."""

from bot import ui
from bot.buttons import actions
from bot.names import plain
from bot.reply import Reply, note
from bot.screens.server.leaderboard import medal
from engine.catalogue import DAILY_GAMES
from engine.days import day_name
from engine.scoring import Span
from play.player import Player
from play.server import reminders
from play.server.digest import Digest, Leaders, Named, Offering
from render.server_garden import Bloom, draw_garden, garden_in_words
from render.wording import counted, grade_of

LONGEST_NAME = 32  # once escaped, so that a full post fits Discord's 4,000 UTF-16 units
CROWNS = {Span.WEEK: "Last week's champion", Span.MONTH: "Last month's champion"}
GRANT_PICTURES = "With Attach Files in this channel, I would show this server's garden here."


def compose(told: Digest, *, pictured: bool) -> list[ui.Part]:
    above = [f"### 🌸 Daily solitaire · {day_name(told.day)}"]
    above += [_crown(span, champions) for span, champions in told.champions.items() if champions.named]
    if told.yesterday.named:
        above.append(f"**Yesterday's points:** {_listed(told.yesterday)}")
    if streak := _streak(told):
        above.append(streak)
    below = [*map(_offered, told.offerings), _footnote(told)]
    if told.reminded:
        below.append("-# 🔔 " + " ".join(f"<@{player}>" for player in told.reminded))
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
    return ui.Picture(draw_garden(blooms, told.day, told.unplanted), garden_in_words(blooms, told.unplanted))


def _offered(offering: Offering) -> str:
    facts = f" · par {offering.par} · {offering.difficulty.capitalize()}" if offering.difficulty else ""
    heading = f"**{offering.rules.name}**{facts}"
    return f"{heading}\n{_listed(offering.winners)}" if offering.winners.named else heading


def _footnote(told: Digest) -> str:
    """It must read true on a later day too, even if it cannot be edited by then."""
    if told.is_closed:
        rule = "This day has closed. The buttons open the current dailies."
    else:
        rule = f"One attempt at each, in private. {ui.closing_time(told.closes_at)}"
    if not told.others:
        return f"-# {rule}"
    if any(offering.winners.named for offering in told.offerings):
        return f"-# Also tried by {counted(told.others, 'other')}. {rule}"
    return f"-# Tried by {counted(told.others, 'member')}. {rule}"


def _listed(leaders: Leaders) -> str:
    entries = [_entry(leader) for leader in leaders.named]
    if leaders.more:
        entries.append(f"and {leaders.more:,} more")
    return " · ".join(entries)


def _entry(leader: Named) -> str:
    entry = f"{medal(leader.place)} {plain(leader.name, LONGEST_NAME)} **{leader.figure}**"
    return f"{entry} (assisted)" if leader.assisted else entry


def _crown(span: Span, champions: Leaders) -> str:
    names = [plain(champion.name, LONGEST_NAME) for champion in champions.named]
    if champions.more:
        names.append(f"{champions.more:,} more")
    title = CROWNS[span] if len(names) == 1 else f"{CROWNS[span]}s"
    return f"👑 **{title}: {' and '.join(names)}**, with {counted(champions.named[0].figure, 'point')}."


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
