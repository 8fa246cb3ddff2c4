"""Puts into words why a move was wrong, and what a puzzle turns on. Every front end uses the same words."""

from functools import partial

from engine.puzzles.puzzle import Theme
from engine.reasons.reason import Fault, Mention, Reason
from engine.rules.base import Rules
from engine.rules.cards import with_article
from language import Phrase, Plural, tr
from render.families import family_of

THEME_NAMES = {
    # Note: This and those like it name what a puzzle teaches. Each is a short heading.
    Theme.BRIDGE: Phrase("Using the reserve"),
    Theme.EMPTY_PILE: Phrase("Emptying a pile"),
    Theme.EMPTY_COLUMN: Phrase("Emptying a column"),
    Theme.FREE_A_CELL: Phrase("Freeing a cell"),
    Theme.SAVE_A_CELL: Phrase("Saving a cell for later"),
    Theme.ROOM_FOR_A_RUN: Phrase("Making room for a run"),
    Theme.PARKING: Phrase("Parking the right card"),
    Theme.RUN: Phrase("Moving cards together"),
    Theme.DETOUR: Phrase("Moving a card twice"),
    Theme.DEEP_DIG: Phrase("Digging deep"),
    Theme.HOLD_BACK: Phrase("Waiting to go home"),
    Theme.RIGHT_TWIN: Phrase("Picking the right twin"),
    Theme.DEADLOCK: Phrase("Cards that block each other"),
    Theme.BLOCKER: Phrase("The card in the way"),
}
_SENTENCES: dict[Fault, Phrase | Plural] = {
    # Note: In every reason, "that" is the player's move. {card} and {other} come with their articles, as in "the 7♥" or
    # "the Q♠ from fan 3", and may be of any gender. Each is a subject or a direct object, or follows "on" or "under".
    # A sentence may begin with one: its first letter is made a capital.
    Fault.OUT_OF_CELLS: Plural(
        "That parked {count} card, and now there will never be enough free cells to dig out {card}.",
        "That parked {count} cards, and now there will never be enough free cells to dig out {card}.",
    ),
    Fault.TWIN_IN_CELL: Phrase("That was the wrong twin. Sending {card} would have freed a cell."),
    Fault.TWIN_KNOTTED: Phrase("That was the wrong twin."),
    Fault.TWIN_WAITS: Phrase("That was the wrong twin. Now {other}, which you need sooner, stays buried under {card}."),
    # Note: "The other way" is up in place of down, or down in place of up.
    Fault.TWIN_BURIED: Phrase("You need {card} to go home the other way, because its twin is still under {other}."),
    Fault.LAST_LANDING: Phrase("That sent {card} home too soon. It was the last card that {other} could go on."),
    Fault.LANDING_GONE: Phrase("That sent {card} home too soon. You need to put {other} on it first."),
    Fault.KNOTTED: Phrase("That put {card} in a bad place."),
    Fault.RUN_SPLIT: Phrase(
        "{card} did not need a move of its own. It can move as part of the run that starts with {other}."
    ),
    Fault.WRONG_CARD: Phrase("{card} was the wrong card to move."),
    Fault.NEEDLESS: Phrase("{card} did not need to move. It can go home later from where it was."),
    Fault.RUN_MISSED: Phrase("{card} belongs on {other}, so that the two can move together."),
    Fault.SPACE_TAKEN: Phrase("That put {card} in the last empty pile, and {other} needs that space."),
    Fault.LANDING_COVERED: Phrase("That covered {card}, and you need to put {other} there."),
    Fault.MOVER_COVERED: Phrase("That covered {card}, which has to move away first."),
    Fault.CELL_WASTED: Phrase("{card} took up a cell. You need that cell to dig out {other}."),
    Fault.COLUMN_WASTED: Phrase("{card} took up an empty column. You need that space to dig out {other}."),
    Fault.BURIED: Phrase("That buried {other} under {card}. You need to dig out {other} first."),
    Fault.LANDING_PARKED: Phrase("That parked {card}, and you need to put {other} on it. A cell holds only one card."),
    Fault.STOPOVER: Phrase("{card} can go straight on {other}, with no stop on the way."),
}


def why(rules: Rules, reason: Reason) -> str:
    """Explains a mistake in up to three short sentences."""
    named, words = partial(name, rules), _SENTENCES[reason.fault]
    fields = {"card": named(reason.card), "other": reason.other and named(reason.other)}
    sentences = [words(reason.count, **fields) if isinstance(words, Plural) else words(**fields)]
    if len(reason.knot) == 1:
        card, other = map(named, reason.knot[0])
        # Note: This follows another sentence, and says what the trouble is. Other cards may lie between the two.
        sentences.append(tr("{other} must go home before {card}, but is buried under it.", card=card, other=other))
    elif reason.knot:
        for (waiting, _), (cover, covered) in zip(reason.knot, reversed(reason.knot), strict=True):
            cards = {"card": named(waiting), "other": named(covered), "cover": named(cover)}
            # Note: This is said twice in a row, of two cards that block each other.
            sentences.append(tr("{card} cannot go home before {other}, which is under {cover}.", **cards))
    return " ".join(sentence[0].upper() + sentence[1:] for sentence in sentences)


def name(rules: Rules, mention: Mention) -> str:
    """Names a card with its article. If its twin is in play, the name says where the card lay."""
    spot, twin = mention
    card = with_article(spot.card, spot.card)
    return family_of(rules).words.told_from_twin(card, spot, twin) if twin else card
