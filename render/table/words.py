"""What the table says. Emphasis is between pairs of asterisks."""

from engine.cards import SUIT_NAMES
from engine.game import Game
from engine.moves import Line
from engine.plans import next_decision
from engine.position import Position
from engine.rules import Rules
from play.notices import Say
from render import text
from render.families import family_of
from render.notices import Voice
from render.wording import counted

HOME, ASSISTED = "Home", "Assisted"
FAILED = "Something went wrong. This is your game as it is saved."
OPEN_ELSEWHERE = "You have opened the table in several other places. Reload this page to play here."
SCORING = "Score", "Going home is free, and every other move costs 1. Par is the lowest score that the solver found."
_HOW_TO_MOVE = "Drag a card, or tap it. Gold cards go home next."


def _name(name: str) -> str:
    """With none of the marks that the page looks for in a sentence."""
    return name.translate(str.maketrans("*`<", "∗ʼ‹")) or "A player"


VOICE = Voice(
    time=lambda moment: f"<t:{moment}>",  # the page writes it in the reader's zone
    name=_name,
    has_move_buttons=False,
    has_small_print=False,
    own_words={
        Say.FIRST_WORDS: _HOW_TO_MOVE,
        Say.READY: _HOW_TO_MOVE,
        Say.STALE: "This game had moved on elsewhere, so that was not played.",
    },
)


def home_name(rules: Rules, foundation: int, suit: int) -> str:
    return f"{SUIT_NAMES[suit].capitalize()} {family_of(rules).words.home_words[foundation]}"


def rules_of(rules: Rules) -> list[tuple[str, str]]:
    """Each with its heading."""
    panels = family_of(rules).words.lesson(rules, False)
    return [*((panel.heading, panel.text.replace("\n", " ")) for panel in panels), SCORING]


def dig(cost: int) -> str:
    return f"Reaching it parks **{counted(cost, 'card')}**. Tap it again to dig."


def turn_aloud(game: Game, score: int) -> str:
    """The last turn, for a screen reader."""
    return f"{text.turn(game.rules, game.steps[-1])}. Score {score}." if game.turns else ""


def step(rules: Rules, before: Position, line: Line) -> str:
    """One step of a replay, by the choice that began it."""
    return text.label(rules, before, next_decision(rules, before, line))
