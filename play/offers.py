"""All that a player can do with a game. A situation offers these, and a front end hands back the one chosen."""

from enum import StrEnum
from typing import NamedTuple

from engine.rules.base import Rules
from engine.rules.moves import Line, Move


class Act(StrEnum):
    LOOK = "look"
    MOVE = "move"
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
    REVIEW = "review"
    SHARE = "share"

    NEW = "new"
    PLAY_AGAIN = "play-again"
    PRACTISE = "practise"
    RETRY = "retry"
    LESSON = "lesson"
    PUZZLE = "puzzle"
    DAILY = "daily"
    YESTERDAY = "yesterday"

    REPLAY = "replay"
    PAR_LINE = "par-line"
    CHALLENGE = "challenge"
    REMATCH = "rematch"
    LEADERBOARD = "leaderboard"
    ADD_TO_SERVER = "add-to-server"


TO_ANOTHER_GAME = {Act.NEW, Act.PLAY_AGAIN, Act.PRACTISE, Act.RETRY, Act.LESSON, Act.PUZZLE, Act.DAILY, Act.YESTERDAY}
# A link to the table cannot post, its review has both replays, and it never needs asking to look again.
ONLY_IN_CHAT = {Act.LOOK, Act.REPLAY, Act.PAR_LINE, Act.CHALLENGE, Act.REMATCH, Act.LEADERBOARD, Act.ADD_TO_SERVER}


class Drag(NamedTuple):
    """One card taken to a place. A fan can hold both copies, so the card and its place alone do not tell."""

    move: Move
    depth: int  # the number of cards on it


class Offer(NamedTuple):
    act: Act
    turns: int = 0  # to keep, in a rewind or a retry
    rules: Rules | None = None  # of a daily or a puzzle, if not simply the next
    confirmed: bool = False  # the player has agreed to what it costs
    move: Line | Drag = ()

    @property
    def needs_position(self) -> bool:
        """Whether it is meant only for the position that the player saw."""
        if self.act in (Act.RESTART, Act.GIVE_UP):
            return self.confirmed
        return self.act in (Act.MOVE, Act.FINISH, Act.UNDO, Act.REDO, Act.REWIND, Act.GO_BACK)

    @property
    def is_personal(self) -> bool:
        """Whether, on a shared board, it concerns only the player who chose it."""
        return not (self.needs_position or self.act is Act.LOOK)
