"""What the table says. Emphasis is between pairs of asterisks."""

from engine.rules.base import Rules
from engine.rules.game import Game
from engine.rules.moves import Line
from engine.rules.plans import next_decision
from engine.rules.position import Position
from language import Phrase, tr
from play import notices
from render import text
from render.families import family_of
from render.notices import Voice

# Note: The table's heading says this of a game in which a hint or the coach was used.
ASSISTED = Phrase("Assisted")
# Note: In a review, the player's own moves, beside those of "Par".
YOURS = Phrase("Yours")
PAR = Phrase("Par")
# Note: In a review, the position before the first move.
DEALT = Phrase("The deal · Moves 0")
# Note: A button in a review, which shows the finding about that move. Three share a row, so about 9 letters.
MOVE = Phrase("Move {number}")
# Note: In a review, above the position that a finding is about.
BEFORE_MOVE = Phrase("Before move {number}")
FAILED = Phrase("Something went wrong. This is your game as it is saved.")
OPEN_ELSEWHERE = Phrase("You have opened the table in several other places. Reload this page to play here.")
# Note: The suit by itself, which begins the name of its foundation.
SUITS = Phrase("Clubs"), Phrase("Spades"), Phrase("Hearts"), Phrase("Diamonds")
_COUNTING = Phrase("Win in as few moves as you can. Sending a card home is free. Par is the fewest moves that I found.")
_HOW_TO_MOVE = Phrase("Tap or drag cards to send them all home. Gold ones go next.")


def _name(name: str) -> str:
    """Replaces the characters in a player's name that the page would read as emphasis or a time."""
    return name.translate(str.maketrans("*`<", "∗ʼ‹")) or tr("A player")


VOICE = Voice(
    time=lambda moment: f"<t:{moment}>",  # The page writes it as "in 5 minutes".
    name=_name,
    has_move_buttons=False,
    has_small_print=False,
    own_words={
        notices.FirstWords: _HOW_TO_MOVE,
        notices.Ready: _HOW_TO_MOVE,
        notices.STALE: Phrase("This game had moved on elsewhere, so that was not played."),
    },
)


def rules_of(rules: Rules) -> list[tuple[str, str]]:
    """Lists the rules that the menu shows, each with its heading."""
    panels = family_of(rules).words.lesson(rules, False)
    return [*((panel.heading, panel.text) for panel in panels), (tr("Moves"), _COUNTING())]


def turn_aloud(game: Game, moves: int) -> str:
    """Describes the last turn for a screen reader."""
    if not game.turns:
        return ""
    # Note: {played} lists what just moved, such as "3 of spades to pile 4". {moves} is the number of moves so far.
    return tr("{played}. Moves {moves}.", played=text.turn(game.rules, game.steps[-1]), moves=moves)


def step(rules: Rules, before: Position, line: Line, moves: int) -> str:
    """Captions one step of a replay with the choice that began it."""
    move = text.label(rules, before, next_decision(rules, before, line))
    # Note: {move} is in symbols, such as 7♥→8♠. {moves} is the number of moves so far.
    return tr("{move} · Moves {moves}", move=move, moves=moves)
