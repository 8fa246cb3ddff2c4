"""What is the player's own: settings, stats and erasing it all."""

from dataclasses import replace

from bot import ui
from bot.actions import action, action_id, flag
from bot.services import Request
from data import players
from engine.catalogue import find_game
from engine.scoring import streaks
from render.stats import Stats, draw_stats
from render.text import counted

SETTINGS = {
    "four_colours": ("Four-colour deck", "A colour for each suit, chosen for colour-blind players."),
    "autoplay": ("Autoplay", "Cards go home by themselves when that can do no harm."),
    "text_board": ("Text board", "The whole board in words instead of a picture, for screen readers."),
    "coach": ("Coach", "Says after each move whether you can still win. Counts as assistance. Not in dailies."),
}


def _setting(word: str) -> str:
    return players.PREFERENCES[players.PREFERENCES.index(word)]


@action("settings")
async def settings(request: Request) -> ui.Reply:
    chosen = await players.preferences(request.db.read, request.player)
    parts = [ui.text("### Your settings\n-# They apply from your next tap, in every game.")]
    for name, (title, explanation) in SETTINGS.items():
        on = getattr(chosen, name)
        switch = ui.button(
            f"{title}: {'on' if on else 'off'}", action_id("set", name, not on), ui.GOOD if on else ui.PLAIN
        )
        parts += [*ui.rows([switch]), ui.text(f"-# {explanation}")]
    return ui.Reply(parts)


@action("set", _setting, flag)
async def change_setting(request: Request, name: str, on: bool) -> ui.Reply:
    async with request.db.transaction() as sql:
        chosen = replace(await players.preferences(sql, request.player), **{name: on})
        await players.set_preferences(sql, request.player, chosen)
    return replace(await settings(request), replace=True)


async def stats(request: Request, game: str | None) -> ui.Reply:
    rules, today = find_game(game) if game else None, await request.calendar.today()
    game_id, title = (rules.id, rules.name) if rules else (None, "All games")
    record = await players.record(request.db.report, request.player, game_id)
    dailies = await players.dailies(request.db.report, request.player, game_id)
    shown = Stats(title, record.games, record.wins, *streaks(dailies, today), today, dailies, record.against_par)
    if (await players.preferences(request.db.read, request.player)).text_board:
        return ui.note(_in_words(shown))
    return ui.Reply([ui.Picture(draw_stats(shown), _in_words(shown))])


def _in_words(stats: Stats) -> str:
    gaps = stats.against_par
    spread = {
        "under par": sum(wins for gap, wins in gaps.items() if gap < 0),
        "at par": gaps.get(0, 0),
        "up to 5 over": sum(wins for gap, wins in gaps.items() if 0 < gap <= 5),
        "more than 5 over": sum(wins for gap, wins in gaps.items() if gap > 5),
    }
    recent = [f"{day.day} {day:%B} {'won' if won else 'not won'}" for day, won in sorted(stats.dailies.items())[-14:]]
    return (
        f"{stats.title}: {counted(stats.games, 'game')}, {counted(stats.wins, 'win')}.\n"
        f"Daily streak: {counted(stats.streak, 'day')}; best {counted(stats.best_streak, 'day')}.\n"
        f"Wins: {', '.join(f'{wins} {name}' for name, wins in spread.items())}.\n"
        f"Latest dailies: {', '.join(recent) or 'none yet'}."
    )


async def confirm_forgetting(request: Request) -> ui.Reply:
    return ui.note(
        "**Delete everything that I hold about you?** That is your games, results, streaks and settings, in every "
        "server. It cannot be undone, and it gives no second attempt at today's dailies.",
        ui.button("Keep my data", action_id("keep"), ui.PRIMARY),
        ui.button("Delete everything", action_id("forget", request.player), ui.DANGER),
    )


@action("keep")
async def keep(request: Request) -> ui.Reply:
    return ui.note("Nothing was deleted.", replace=True)


@action("forget", int)
async def forget(request: Request, asked_of: int) -> ui.Reply:
    if asked_of != request.player:
        return await confirm_forgetting(request)
    await players.forget(request.db, request.player, await request.calendar.today())
    return ui.note("Done: your games, results, streaks and settings are deleted.", replace=True)
