"""An offer is something that a player can do with a game. A screen makes offers, and a front end hands one back."""

from enum import StrEnum
from typing import NamedTuple

from engine.rules.base import Rules
from engine.rules.moves import Line, Move


class Act(StrEnum):
    LOOK = "look"
    MOVE = "move"
    TYPE = "type"
    FINISH = "finish"
    UNDO = "undo"
    REDO = "redo"
    REWIND = "rewind"
    GO_BACK = "go-back"
    RESTART = "restart"
    GIVE_UP = "give-up"
    HINT = "hint"
    COACH = "coach"
    STOP_COACH = "stop-coach"

    TRY_AGAIN = "try-again"
    SHOW_ME = "show-me"
    SKIP = "skip"
    DROP = "drop"

    REVIEW = "review"
    REPLAY = "replay"
    PAR_LINE = "par-line"
    SHARE = "share"
    CHALLENGE = "challenge"
    REMATCH = "rematch"
    NEXT_ROUND = "next-round"
    STANDINGS = "standings"
    LEADERBOARD = "leaderboard"
    ADD_TO_SERVER = "add-to-server"

    NEW = "new"  # It opens the choice between START and RESUME.
    START = "start"
    RESUME = "resume"
    PLAY_AGAIN = "play-again"
    PRACTISE = "practise"
    RETRY = "retry"
    LESSON = "lesson"
    SKIP_LESSON = "skip-lesson"
    PUZZLE = "puzzle"
    DAILY = "daily"
    YESTERDAY = "yesterday"


_TURNS = {Act.MOVE, Act.TYPE, Act.FINISH, Act.UNDO, Act.REDO, Act.REWIND, Act.GO_BACK}


class Drag(NamedTuple):
    """A drag takes one card to a place. A fan can hold both copies of a card, so the depth tells which one."""

    move: Move
    depth: int  # This many cards lie on it.


class Offer(NamedTuple):
    act: Act
    move: Line | Drag = ()
    text: str = ""  # TYPE plays this. For START, it is a deal number as the player wrote it.
    turns: int = 0  # REWIND and RETRY keep this many turns.
    number: int = 0  # It is the game to RESUME, the dead end to RETRY from, or the match whose STANDINGS to show.
    rules: Rules | None = None  # It is the game to START or to skip to, or that of a DAILY or a PUZZLE.
    confirmed: bool = False  # The player has answered yes to its question.
    revision: int | None = None  # The player saw the game at this revision, if that is known.

    @property
    def needs_position(self) -> bool:
        """Tells whether the offer is meant only for the position that the player saw."""
        return self.act in _TURNS or (self.confirmed and self.act in (Act.RESTART, Act.GIVE_UP, Act.SKIP))

    @property
    def is_personal(self) -> bool:
        """Tells whether, on a shared board, the answer is only for the player who asked."""
        return not (self.needs_position or self.act is Act.LOOK)
