"""The page's own words, by the names that its HTML and its scripts know them by."""

from language import per_language, tr, tr_as
from play.offers import Act
from render.notices import LABELS

_BUTTONS = Act.UNDO, Act.REDO, Act.HINT, Act.REVIEW
_IN_THE_MENU = Act.COACH, Act.STOP_COACH, Act.PUZZLE, Act.NEW, Act.DAILY, Act.GIVE_UP, Act.RESTART


@per_language(32)
def labels() -> dict[str, str]:
    return {act.value: LABELS[act]() for act in (*_BUTTONS, *_IN_THE_MENU)} | {
        # Note: The browser's tab, until the game's name is known.
        "title": tr("Solitaire"),
        "no-script": tr("The table needs JavaScript. The board in Discord does not."),
        # Note: Also above the number in the table's heading, beside "Par", in about 7 letters.
        "score": tr("Score"),
        "par": tr("Par"),
        # Note: Above the foundations, in about 12 letters.
        "home": tr_as("the foundations", "Home"),
        # Note: A screen reader's name for the row with Undo, Redo, Hint and Menu.
        "controls": tr("Game"),
        # Note: At the table, Undo, Redo, Hint and Menu each have room for about 12 letters.
        "menu": tr("Menu"),
        "close-menu": tr("Back"),
        "decline": tr("Keep playing"),
        "copied": tr("Your result is copied, with no spoilers. Paste it anywhere."),
        # Note: In the table's heading, in about 14 letters.
        "connecting": tr("Connecting…"),
        # Note: In the table's heading, in about 14 letters.
        "reconnecting": tr("Reconnecting…"),
        # Note: In the table's heading, in about 12 letters.
        "saving": tr("Saving…"),
        # Note: In the table's heading, in about 12 letters. It is the game that is saved.
        "saved": tr("Saved"),
        "perhaps-unsaved": tr("The connection dropped. Your last move may not have been saved."),
        "surely-unsaved": tr("The connection dropped, and your last move was not saved."),
        # Note: A screen reader says this of a pile, a cell or a foundation.
        "lit": tr("The chosen card can go here"),
        # Note: A screen reader says this of a gold card.
        "wanted": tr("Wanted next"),
        # Note: A screen reader's name for the choice between the player's moves and par's, in a review.
        "tracks": tr("Line to show"),
        # Note: A screen reader's name for the slider that goes through a review's turns.
        "step": tr("Step"),
        # Note: Three buttons and a slider share one row, so about 8 letters.
        "earlier": tr_as("a turn, in a review", "Back"),
        # Note: Three buttons and a slider share one row, so about 8 letters.
        "later": tr_as("a turn, in a review", "Next"),
        # Note: Closes a review. Three buttons and a slider share one row, so about 8 letters.
        "end-review": tr("Done"),
    }
