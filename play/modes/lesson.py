"""A lesson is a guided first win, which counts for nothing."""

from dataclasses import replace

from data.games import Outdated, SavedGame
from language import Phrase, tr
from play.answers import Slow
from play.game import advice, lessons
from play.game.open_game import OpenGame
from play.game.screens import Ended, Playing
from play.modes.base import Mode, ended
from play.notices import Choice, WithFields
from play.offers import Act, Offer

STRAYED = Phrase("🌱 That is allowed too. Play on,\nor Undo to return to the lesson.")
LOST = Phrase("🌱 That is allowed, but I see no win.\nUndo to return to the lesson.")
REPEATS = Phrase("You can take the lesson again at any time.")
OVER = Phrase("Those are all the rules. Warm up on three quick puzzles, and then try today's daily.")


class Step(WithFields):
    words = "🌱 {tap:lesson}"
    tap: str


class Detour(WithFields):
    words = Phrase("🌱 That is allowed too. Undo,\nor play **{move:move}**.")
    move: Choice


class Lesson(Mode):
    help_counts = is_graded = False
    always_autoplays = True
    cost_of_help = Phrase("That costs nothing in a lesson.")
    cost_of_giving_up = REPEATS

    def subtitle(self, saved: SavedGame) -> str:
        return tr("Lesson")

    async def in_play(self, opened: OpenGame) -> Playing:
        """Once the player leaves the lesson's path, the solver takes over the guiding."""
        if step := lessons.step_at(opened.game):
            skip_to = lessons.skipped_for(opened.game)
            offers = (Offer(Act.SKIP_LESSON, rules=skip_to),) if skip_to else ()
            return Playing(opened, Step(step.tap), step.rest, offers=offers)
        astray = Playing(opened, STRAYED)

        async def guide_on() -> Playing | None:
            found = await advice.hint(opened)
            try:
                hint = await found.wait() if isinstance(found, Slow) else found
            except Outdated:
                return None
            if not hint.decision:
                return astray.saying(LOST)
            return replace(astray, notice=Detour(Choice(opened.game, hint.decision)), marked=hint.decision)

        return replace(astray, later=Slow(guide_on))

    async def ending(self, opened: OpenGame) -> Ended:
        if not opened.saved.won:
            return ended(opened, [REPEATS], [Offer(Act.LESSON), Offer(Act.PRACTISE)])
        return ended(opened, [OVER], [Offer(Act.PUZZLE, rules=opened.game.rules), Offer(Act.PRACTISE)])
