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
from play.server.digest import Digest, Offering, Roll
from render.server_garden import Bloom, draw_garden, garden_in_words
from render.wording import counted, grade_of

LONGEST_NAME = 32  # once escaped, so that a full post fits Discord's 4,000 characters
CROWNS = {Span.WEEK: "Last week's champion", Span.MONTH: "Last month's champion"}
GRANT_PICTURES = "With Attach Files in this channel, I would show this server's garden here."


def compose(told: Digest, *, pictured: bool) -> list[ui.Part]:
    recap = [
        f"### 🌸 Daily solitaire · {day_name(told.day)}",
        *(_crown(span, roll) for span, roll in told.champions.items() if roll.named),
        told.yesterday.named and f"**Yesterday's points:** {_listed(told.yesterday)}",
        _streak(told),
    ]
    has_winners = any(offering.winners.named for offering in told.offerings)
    playing = f"Playing today: {counted(told.others, 'other' if has_winners else 'member')}. " if told.others else ""
    today = [
        *map(_offered, told.offerings),
        f"-# {playing}One attempt at each, in private. Closes {ui.countdown(told.closes_at)}.",
        told.reminded and f"-# 🔔 {' '.join(f'<@{player}>' for player in told.reminded)}",
        not pictured and f"-# {GRANT_PICTURES}",
    ]
    above, below = (ui.text("\n".join(line for line in lines if isinstance(line, str))) for lines in (recap, today))
    first, *others = DAILY_GAMES
    buttons = [
        ui.button("Play the Mini", actions.DAILY(first), ui.PRIMARY),
        ui.button("Learn to play", actions.LESSON(first), ui.GOOD),
        *(ui.button(rules.name, actions.DAILY(rules)) for rules in others),
        ui.button("Leaderboard", actions.LEADERBOARD(None)),
        ui.button("Remind me", actions.REMIND_ME()),
    ]
    return [above, *([_garden(told)] if pictured else []), below, *ui.rows(buttons, 2)]


async def remind_me(player: Player) -> Reply:
    if not await reminders.toggle(player):
        return note("🔕 The daily post will no longer mention you.")
    return note(
        f"🔔 The daily post will mention you, until you stop it or go {reminders.IDLE_DAYS} days without playing.",
        ui.button("Stop reminding me", actions.STOP_REMINDING()),
    )


async def stop_reminding(player: Player) -> Reply:
    await reminders.stop(player)
    return note("🔕 The daily post will no longer mention you.", replace=True)


def _garden(told: Digest) -> ui.Picture:
    blooms = [Bloom(win.day.weekday(), grade_of(win.cost, win.par), win.game_id) for win in told.garden]
    return ui.Picture(draw_garden(blooms, told.day, told.unplanted), garden_in_words(blooms, told.unplanted))


def _offered(offering: Offering) -> str:
    facts = f" · par {offering.par} · {offering.difficulty.capitalize()}" if offering.difficulty else ""
    heading = f"**{offering.rules.name}**{facts}"
    return f"{heading}\n{_listed(offering.winners)}" if offering.winners.named else heading


def _listed(roll: Roll) -> str:
    names = [
        f"{medal(place)} {plain(name, LONGEST_NAME)} **{figure}**{' (assisted)' * assisted}"
        for place, name, figure, assisted in roll.named
    ]
    return " · ".join([*names, *([f"and {roll.more:,} more"] if roll.more else [])])


def _crown(span: Span, roll: Roll) -> str:
    names = [plain(champion.name, LONGEST_NAME) for champion in roll.named] + [f"{roll.more:,} more"] * bool(roll.more)
    title = CROWNS[span] if len(names) == 1 else f"{CROWNS[span]}s"
    return f"👑 **{title}: {' and '.join(names)}**, with {counted(roll.named[0].figure, 'point')}."


def _streak(told: Digest) -> str:
    if told.is_milestone:
        return f"🎊 **Server streak: {counted(told.streak, 'day')}!** Someone here has won on every one of them."
    if told.streak:
        return f"🔥 Server streak: {counted(told.streak, 'day')}"
    if told.ended_streak > 1:
        return f"🥀 The server's streak has ended, at {counted(told.ended_streak, 'day')}. Win today to start another."
    return "A win today starts a server streak."
