"""What the table says. Emphasis is between pairs of asterisks."""

from engine.rules.base import Rules
from engine.rules.game import Game
from engine.rules.moves import Line
from engine.rules.plans import next_decision
from engine.rules.position import Position
from language import Phrase, plural, tr
from play.notices import Say
from render import text
from render.families import family_of
from render.notices import Voice

# Note: In the table's heading, of a game in which a hint or the coach was used.
ASSISTED = Phrase("Assisted")
# Note: In a review, the player's own moves, beside those of "Par".
YOURS = Phrase("Yours")
PAR = Phrase("Par")
# Note: In a review, the position before the first turn.
DEALT = Phrase("The deal · Score 0")
FAILED = Phrase("Something went wrong. This is your game as it is saved.")
OPEN_ELSEWHERE = Phrase("You have opened the table in several other places. Reload this page to play here.")
# Note: The suit by itself, which begins the name of its foundation.
SUITS = Phrase("Clubs"), Phrase("Spades"), Phrase("Hearts"), Phrase("Diamonds")
_SCORING = Phrase("Going home is free, and every other move costs 1. Par is the lowest score that the solver found.")
_HOW_TO_MOVE = Phrase("Drag a card, or tap it. Gold cards go home next.")


def _name(name: str) -> str:
    """With none of the marks that the page looks for in a sentence."""
    return name.translate(str.maketrans("*`<", "∗ʼ‹")) or tr("A player")


VOICE = Voice(
    time=lambda moment: f"<t:{moment}>",  # the page writes it in the reader's zone
    name=_name,
    has_move_buttons=False,
    has_small_print=False,
    own_words={
        Say.FIRST_WORDS: _HOW_TO_MOVE,
        Say.READY: _HOW_TO_MOVE,
        Say.STALE: Phrase("This game had moved on elsewhere, so that was not played."),
    },
)


def rules_of(rules: Rules) -> list[tuple[str, str]]:
    """Each with its heading."""
    panels = family_of(rules).words.lesson(rules, False)
    return [*((panel.heading, panel.text) for panel in panels), (tr("Score"), _SCORING())]


def dig(cost: int) -> str:
    return plural(
        "Reaching it parks **{count} card**. Tap it again to dig.",
        "Reaching it parks **{count} cards**. Tap it again to dig.",
        cost,
    )


def turn_aloud(game: Game, score: int) -> str:
    """The last turn, for a screen reader."""
    if not game.turns:
        return ""
    # Note: {moves} lists the last turn's moves, such as "3 of spades to pile 4".
    return tr("{moves}. Score {score}.", moves=text.turn(game.rules, game.steps[-1]), score=score)


def step(rules: Rules, before: Position, line: Line, turn: int, score: int) -> str:
    """One step of a replay, by the choice that began it."""
    move = text.label(rules, before, next_decision(rules, before, line))
    # Note: {move} is in symbols, such as 7♥→8♠.
    return tr("Turn {turn}: {move} · Score {score}", turn=turn, move=move, score=score)
