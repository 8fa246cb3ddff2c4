"""The page's own words. Its HTML and its scripts ask for each one by name."""

from language import Plural, current, per_language, tr, tr_as
from play.offers import Act
from render.notices import LABELS

_BUTTONS = Act.UNDO, Act.REDO, Act.HINT, Act.REVIEW, Act.NEW
_COUNTED = {
    # Note: Said of a buried card that the player has tapped. "Tap it again to dig it out." may follow.
    "dig": Plural("Reaching it takes **{count} move**.", "Reaching it takes **{count} moves**."),
    "unsaved": Plural(
        "The connection dropped, and **{count} move** was not saved.",
        "The connection dropped, and **{count} moves** were not saved.",
    ),
    "perhaps-unsaved": Plural(
        "The connection dropped. **{count} move** may not have been saved.",
        "The connection dropped. **{count} moves** may not have been saved.",
    ),
}
_HIGHEST_COUNT = 30  # The page never has more moves than this waiting to be saved.


@per_language(32)
def labels() -> dict[str, str]:
    # The page fills in the count, so it gets each plural form under its CLDR name, such as "dig-few".
    forms = {current().locale.plural_form(count): count for count in range(1, _HIGHEST_COUNT + 1)}
    return {
        **{f"{name}-{form}": words.template(forms[form]) for name, words in _COUNTED.items() for form in forms},
        **{act.value: LABELS[act]() for act in _BUTTONS},
        # Note: The browser's tab, until the game's name is known.
        "title": tr("Solitaire"),
        "no-script": tr("The table needs JavaScript. The board in Discord does not."),
        # Note: Also above the number in the table's heading, beside "Par", in about 7 letters.
        "moves": tr("Moves"),
        "par": tr("Par"),
        # Note: Above the foundations, in about 12 letters.
        "home": tr_as("the foundations", "Home"),
        # Note: A screen reader's name for the row with Undo, Redo, Hint and Menu.
        "controls": tr("Game"),
        # Note: At the table, Undo, Redo, Hint and Menu each have room for about 12 letters.
        "menu": tr("Menu"),
        # Note: A screen reader's name for the list of how far each racer has got.
        "lanes": tr("Racers"),
        "back": tr("Back"),
        # Note: In New game, beside a box that may be left empty. About 25 letters.
        "deal-number": tr("Deal number (optional)"),
        # Note: A heading in New game, above the player's unfinished games.
        "open-games": tr("Or go back to an unfinished game"),
        # Note: A button that hides the panel with the result of a finished game.
        "see-board": tr("See the board"),
        "see-result": tr("See the result"),
        "decline": tr("Keep playing"),
        "copied": tr("Your result is copied, with no spoilers. Paste it anywhere."),
        # Note: Above the text to share, when the browser does not let the page copy it.
        "copy-this": tr("Copy this text, and paste it anywhere."),
        # Note: "It" is a card that the player has tapped.
        "choose-place": tr("Tap where it should go."),
        # Note: "It" is a card that both foundations of its suit want.
        "choose-way": tr("It fits both ↑ up and ↓ down. Tap the one that you want."),
        # Note: "It" is a buried card that the player has tapped.
        "confirm-dig": tr("Tap it again to dig it out."),
        "stays-home": tr("A card that is home stays there."),
        # Note: In the table's heading, in about 14 letters.
        "connecting": tr("Connecting…"),
        # Note: In the table's heading, in about 14 letters.
        "reconnecting": tr("Reconnecting…"),
        # Note: In the table's heading, in about 12 letters.
        "saving": tr("Saving…"),
        # Note: In the table's heading, in about 12 letters. It is the game that is saved.
        "saved": tr("Saved"),
        "all-saved": tr("The connection dropped. All your moves are saved."),
        # Note: A screen reader says this of a pile, a cell or a foundation.
        "lit": tr("The chosen card can go here"),
        # Note: A screen reader says this of a gold card.
        "wanted": tr("Wanted next"),
        # Note: A screen reader's name for the choice between the player's moves and par's, in a review.
        "tracks": tr("Line to show"),
        # Note: A screen reader's name for the slider that goes through a review's moves.
        "step": tr("Step"),
        # Note: Three buttons and a slider share one row, so about 8 letters.
        "earlier": tr_as("a turn, in a review", "Back"),
        # Note: Three buttons and a slider share one row, so about 8 letters.
        "later": tr_as("a turn, in a review", "Next"),
        # Note: Closes a review. Three buttons and a slider share one row, so about 8 letters.
        "end-review": tr("Done"),
    }
