"""A notice is something that a game says. `render/notices.py` writes it out in the reader's language.

A notice with no fields is a `Phrase`, and one with fields is a subclass of `WithFields`. Emphasis goes between pairs of
asterisks, and small print begins with `-#`. A notice above a board's controls is two lines that each fit a phone, so
that the board keeps its height. This file has the notices of every game, and each mode declares its own.
"""

from dataclasses import dataclass
from typing import ClassVar, NamedTuple, dataclass_transform

from engine.results.findings import Par
from engine.results.squares import Square
from engine.rules.base import Rules
from engine.rules.cards import Card
from engine.rules.game import Game
from engine.rules.moves import Line
from language import Phrase, Plural


@dataclass_transform(frozen_default=True)
class WithFields:
    """A subclass lists the fields that its `words` use. A `Plural` takes its number from the field `count`."""

    words: ClassVar[Phrase | Plural | str]  # A bare string has nothing to translate.
    outranks_all_clear: ClassVar[bool] = False  # It is shown in place of the coach's word that all is well.

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True)(cls)


Notice = Phrase | WithFields


def outranks_all_clear(notice: Notice) -> bool:
    return isinstance(notice, WithFields) and notice.outranks_all_clear


class Lane(NamedTuple):
    """A lane shows how far one racer has got."""

    name: str
    sent_home: int
    cards: int
    is_out: bool = False  # The racer has given up.
    is_own: bool = False


class Choice(NamedTuple):
    """The move that begins a line of play from a game's position."""

    game: Game
    line: Line


DEAL_LOST = Phrase("⚠️ **This deal cannot be won.**\nTap New game for one that can.")
DEAL_UNKNOWN = Phrase("I could not find out\nwhether this deal can be won.")
STUCK = Phrase("**Stuck:** no card can go home again.\nGo back to where you could still win.")
STUCK_AS_DEALT = Phrase("**Stuck from the deal:**\nno card can ever go home.")
STALE = Phrase("That was meant for an earlier board.\nThis is the current one.")
REWOUND = Phrase("Redo plays your moves again,\none at a time.")
RETRYING = Phrase("This is a new game from that point.\nYour finished one stays as it was.")
HINT_UNKNOWN = Phrase("🤷 I have no hint: I found no win,\nand no proof of a loss.")
HINT_LOST = Phrase("**This position cannot be won**,\nand I found no earlier one that can.")
COACH_WINNABLE = Phrase("🟢 Coach: this game can still be won.\nThe menu turns me off.")
COACH_LOST = Phrase("🔴 Coach: this can no longer be won.\nUndo, or tap Hint to see why.")
COACH_UNKNOWN = Phrase("⚪ Coach: I cannot tell\nwhether this game can still be won.")
COACH_STOPPED = Phrase("The coach is off for this game.\nThe menu turns it on again.")

ASK_HINT = Phrase("**Take a hint?**")
ASK_COACH = Phrase("**Turn on the coach?** It says after each move whether you can still win.")
ASK_GIVE_UP = Phrase("**Give up this game?**")
ONLY_ATTEMPT = Phrase("It is your only attempt.")

CHECKING_DEAL = Phrase("⏳ Checking if this deal can be won.\nPlay on meanwhile.")
DEALING = Phrase("⏳ Finding a deal that can be won…")
THINKING = Phrase("⏳ Thinking…\nYou can play on meanwhile.")
COACH_THINKING = Phrase("⏳ Coach: checking…\nYou can play on meanwhile.")
FINDING_WAY_BACK = Phrase("⏳ Finding the last position\nthat can be won…")
REVIEWING = Phrase("⏳ Going over your game…")


class FirstWords(WithFields):
    words = "{rules:first words}"
    rules: Rules


class Ready(WithFields):
    words = Plural(
        "Send {count} card home to win.\nGoing home does not count as a move.",
        "Send {count} cards home to win.\nGoing home does not count as a move.",
    )
    count: int


class UnderWay(WithFields):
    words = Plural("{count} card to go.\nUndos so far: {undos}.", "{count} cards to go.\nUndos so far: {undos}.")
    count: int
    undos: int


class Refused(WithFields):
    words = "{why}"
    why: str


class ParkedElsewhere(WithFields):
    # Note: {card} is such as 7♥. {cell} and {typed} are letters.
    words = Phrase("**{card} is in cell {cell}**, not {typed}.\nA card takes the first free cell.")
    outranks_all_clear = True
    card: Card
    cell: str
    typed: str


class WayBack(WithFields):
    words = Phrase("You can win from here. Last time\nyou played **{move:move}**.")
    move: Choice


class Hinted(WithFields):
    # Note: {count} is all the moves of the game, with those made so far.
    words = Plural(
        "💡 Play **{move:move}**.\nYou can win in {count} move in all.",
        "💡 Play **{move:move}**.\nYou can win in {count} moves in all.",
    )
    move: Choice
    count: int


class LostBy(WithFields):
    words = Phrase("**You can no longer win.** Move {number} lost:\nyou played **{move:move}**.")
    number: int
    move: Choice


class LostAfter(LostBy):
    words = Phrase("**You can no longer win.** You could until\nyou played **{move:move}** (move {number}).")


class Question(WithFields):
    words = "{asked} {cost}"
    asked: Phrase
    cost: Phrase  # It says what a yes would mean.


class AskRestart(WithFields):
    words = Plural(
        "**Start this deal again?** That counts as {count} undo.",
        "**Start this deal again?** That counts as {count} undos.",
    )
    count: int


class Won(WithFields):
    words = "{result:grade}"
    result: tuple[int, Par | None]  # These are the moves, and the par to grade them by.


class GaveUp(WithFields):
    words = Plural("**You gave up** with {count} card to go.", "**You gave up** with {count} cards to go.")
    count: int


class Effort(WithFields):
    words = "-# {undos:undos} · {seconds:duration}"
    undos: int
    seconds: int


class ReviewOpens(WithFields):
    # Note: {time} is written as "in 20 hours", and in an old message as "7 minutes ago".
    words = Phrase("-# Review opens after the deadline ({time:time}).")
    time: int


class Squares(WithFields):
    words = "{row:squares}"
    row: tuple[Square, ...]
