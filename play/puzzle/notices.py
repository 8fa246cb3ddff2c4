"""What a puzzle says."""

from engine.puzzles.puzzle import Theme
from engine.reasons.reason import Reason
from engine.rules.base import Rules
from language import Phrase, Plural
from play.notices import Choice, Notice, WithFields

ASK_UNDO = Phrase("**Undo that move?**")
ASK_SKIP = Phrase("**Skip this puzzle?**")
LOWERS_RATING = Phrase("That counts as a miss, and lowers your rating.")
COMES_BACK = Phrase("That counts as a miss, so this puzzle will come back.")
LEAVES_UNNAMED = Phrase("That counts as a miss, so you will not be listed as a solver.")

# Note: Each of these three is the second line above a board, and has at most 42 letters.
HOME_IS_FREE = Phrase("Going home does not count as a move.")
OWN_MISTAKE = Phrase("You went wrong here once. Not rated.")
SECOND_TRY = Phrase("This try is for practice.")
LONG_MISTAKE = Phrase("🧩 **Find a better move than last time.**\nOne good choice solves it. Not rated.")
MISTAKE_MENDED = Phrase("✅ **That is the better move.**\nPlay on, or take the next puzzle.")

SOLVED = Phrase("Solved!")
SOLVED_LATER = Phrase("You got there, after a miss.")
SHOWN = Phrase("That is how to win from this position.")
SKIPPED = Phrase("You skipped this puzzle.")
MISTAKE_GONE = Phrase("-# This puzzle will not come back.")
MISTAKE_RETURNS = Phrase("-# This puzzle comes back on another day, until you solve it at the first try.")
READY_FOR_DAILY = Phrase("-# When you are ready, try a daily. A win starts your streak.")
TRY_ONE = Phrase("Try one with `/solitaire puzzle`.")


class Title(WithFields):
    words = Phrase("{game} puzzle")
    game: str


class Goal(WithFields):
    words = Plural("🧩 **Win in {count} move.**", "🧩 **Win in {count} moves.**")
    count: int


class OutOfReach(Goal):
    words = Plural("❌ **That cannot win in {count} move.**", "❌ **That cannot win in {count} moves.**")


class Overspent(Goal):
    words = Plural("You won, but {count} move was enough.", "You won, but {count} moves were enough.")


class PlayThis(WithFields):
    words = Phrase("💡 Play **{move:move}**.")
    move: Choice


class BetterWas(PlayThis):
    words = Phrase("It was better to play **{move:move}**.")


class MissedEarlier(PlayThis):
    words = Phrase("It went wrong earlier, when you played **{move:move}**.")


class Because(WithFields):
    words = "{reason:why}"
    reason: tuple[Rules, Reason]


class TwoLines(WithFields):
    words = "{first}\n{second}"
    first: Notice
    second: Notice


class Rating(WithFields):
    words = Phrase("🧩 Your rating: **{rating}** ({change:signed})")
    rating: int
    change: float


class RatingAfterMiss(Rating):
    # Note: It is the second line above a board, and has at most 42 letters.
    words = Phrase("Missed. Your rating: {rating} ({change:signed})")


class SolvedBy(WithFields):
    words = Phrase("✅ Solved by {names:names}.")
    names: tuple[str, ...]


class Themes(WithFields):
    words = Phrase("-# Theme: {themes:themes}")
    themes: tuple[Theme, ...]
