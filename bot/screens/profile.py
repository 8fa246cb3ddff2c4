"""A player's settings and stats, and deleting their data."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from bot import ui
from bot.buttons import actions
from bot.names import plain
from bot.reply import PostOf, Reply, note
from bot.screens.languages import language_picker
from engine.results.scoring import streaks
from engine.rules.base import Rules
from engine.rules.catalogue import DAILY_GAMES
from language import Language, Phrase, speaking, tr
from play import languages, profile
from play.player import Player
from play.profile import Setting
from play.puzzle.record import record_of
from play.server import posted_boards
from render.progress import Progress, draw_progress, progress_in_words
from render.stats import Stats, draw_stats, in_words

SETTINGS = {
    Setting.FOUR_COLOURS: (
        Phrase("Four-colour deck"),
        Phrase("A colour for each suit, chosen for colour-blind players."),
    ),
    Setting.AUTOPLAY: (Phrase("Autoplay"), Phrase("Cards go home by themselves when that can do no harm.")),
    Setting.TEXT_BOARD: (
        Phrase("Text board"),
        Phrase("The whole board in words instead of a picture, for screen readers."),
    ),
    Setting.COACH: (
        Phrase("Coach"),
        Phrase("In practice, says after each move whether you can still win. Such a win counts as assisted."),
    ),
}
ON, OFF = Phrase("**{setting}** · on"), Phrase("**{setting}** · off")
WHAT_STAYS = Phrase(
    "Your name also leaves my daily posts, and posted leaderboards, puzzles and stats. It stays on results that you "
    "shared, on your old games and matches, and in messages that I cannot edit."
)


async def settings(player: Player) -> Reply:
    chosen = await profile.preferences(player)
    parts = [ui.text(tr("### Your settings\n-# They apply from your next tap, in every game."))]
    for setting, (name, explanation) in SETTINGS.items():
        is_on = getattr(chosen, setting)
        switch = ui.button(tr("Turn off") if is_on else tr("Turn on"), actions.SET(setting, not is_on))
        parts.append(ui.section(f"{(ON if is_on else OFF)(setting=name)}\n-# {explanation}", switch))
    parts.append(ui.text(tr("**Language**\n-# Automatic follows your language in Discord.")))
    return Reply([*parts, *language_picker(player.language, actions.LANGUAGE, is_automatic=not player.chosen_language)])


async def choose_language(player: Player, language: Language | None) -> Reply:
    player = await languages.choose(player, language)
    with speaking(player.language):
        return replace(await settings(player), replace=True)


async def change_setting(player: Player, setting: Setting, on: bool) -> Reply:
    await profile.change(player, setting, on)
    return replace(await settings(player), replace=True)


async def stats(player: Player, rules: Rules | None = None) -> Reply:
    sheets = await _sheets(player, rules)
    buttons = [ui.button(tr("Post here"), actions.POST_STATS(rules))] if player.may_post else []
    if (await profile.preferences(player)).text_board:
        return note("\n".join(words for _, words in sheets), *buttons)
    return Reply([*(ui.Picture(draw(), words) for draw, words in sheets), *ui.rows(buttons)])


async def post_stats(player: Player, rules: Rules | None) -> Reply:
    """The post is for the whole channel, so it has pictures even if its player uses the text board."""
    with speaking(player.public_language):
        parts: list[ui.Part] = [
            ui.text(tr("### Stats of {name}", name=plain(player.name))),
            *(ui.Picture(draw(), words) for draw, words in await _sheets(player, rules)),
            ui.row([ui.button(tr("My stats"), actions.STATS())]),
        ]
        posted = Reply(parts, private=False)
    post = await posted_boards.post_stats(player, rules)
    return replace(posted, subject=PostOf(post), unless_public=partial(posted_boards.withdraw, player.core, post))


async def _sheets(player: Player, rules: Rules | None) -> list[tuple[Callable[[], bytes], str]]:
    """Returns how to draw each picture of the player's stats, and what it says in words."""
    history = await profile.look_back(player, rules)
    streak, best_streak = streaks(history.dailies, history.today)
    shown = Stats(
        title=rules.name if rules else tr("All games"),
        games=history.record.games,
        wins=history.record.wins,
        streak=streak,
        best_streak=best_streak,
        today=history.today,
        dailies=history.dailies,
        against_par=history.record.against_par,
        months=history.months,
        weeks_won=history.weeks_won,
        months_won=history.months_won,
        races_won=history.races_won,
        tournaments_won=history.tournaments_won,
        has_daily=rules in (None, *DAILY_GAMES),
    )
    sheets: list[tuple[Callable[[], bytes], str]] = [(partial(draw_stats, shown), in_words(shown))]
    if solved := await record_of(player):
        progress = Progress(solved.ratings, solved.is_settled, solved.attempts, solved.weakest)
        sheets.append((partial(draw_progress, progress), progress_in_words(progress)))
    return sheets


async def confirm_forgetting(player: Player) -> Reply:
    question = tr(
        "**Delete everything that I hold about you?** That is your games, results, streaks, rating and settings, "
        "in every server. It cannot be undone, and it gives no second attempt at today's dailies."
    )
    return note(
        f"{question}\n\n{WHAT_STAYS}",
        ui.button(tr("Keep my data"), actions.KEEP_DATA(), ui.PRIMARY),
        ui.button(tr("Delete everything"), actions.FORGET(player.id), ui.DANGER),
    )


async def keep(_: Player) -> Reply:
    return note(tr("Nothing was deleted."), replace=True)


async def forget(player: Player, asked_of: int) -> Reply:
    if asked_of != player.id:
        return await confirm_forgetting(player)
    if await profile.forget(player):
        done = tr("Done: your games, results, streaks and settings are deleted.")
    else:
        done = tr(
            "Your games, results, streaks and settings are deleted. Something, such as a backup, is reading my "
            "database, so the last traces leave its files a few seconds after that ends."
        )
    return note(f"{done}\n\n{WHAT_STAYS}", replace=True)
