"""Every kind of button. Messages that were sent long ago hold these names and arguments: add, and change none."""

import re
from datetime import date
from typing import Annotated

from bot.buttons.ids import Action, BoardAction, Codec
from engine.results.findings import Difficulty
from engine.rules.base import Rules
from engine.rules.catalogue import find_game
from engine.rules.deals import parse_deal
from engine.rules.moves import Line, format_line, parse_line
from language import Language, language_for
from play.offers import Act, Offer
from play.profile import Setting
from play.server.leaderboards import Period


def _read_line(word: str) -> Line:
    # Checked first, since parse_line remembers every move that it has read.
    if not re.fullmatch(r"(?:(?:^| )[A2-9TJQK][CSHD](?:-(?:[12]?[1-9]|[12]0|r|up|down)){2})+", word):
        raise ValueError(word)
    return parse_line(word)


def _read_id(word: str) -> int:
    if not 0 < int(word) < 2**63:
        raise ValueError(word)
    return int(word)


Deal = Annotated[int, Codec(parse_deal)]
UserId = Annotated[int, Codec(int)]
ChannelId = Annotated[int, Codec(_read_id)]
RoleOrNone = Annotated[int | None, Codec(lambda word: _read_id(word) if word else None, lambda role: str(role or ""))]
Decision = Annotated[Line, Codec(_read_line, format_line)]
RulesOrAll = Annotated[
    Rules | None, Codec(lambda word: find_game(word) if word else None, lambda rules: rules.id if rules else "")
]
AskedDifficulty = Annotated[
    Difficulty | None, Codec(lambda word: Difficulty(word) if word else None, lambda level: level or "")
]
LanguageOrAutomatic = Annotated[
    Language | None, Codec(lambda word: language_for(word) if word else None, lambda one: one.code if one else "")
]

NEW_GAME = Action[Rules, AskedDifficulty, bool]("new")  # and whether in private
NUMBERED_GAME = Action[Rules, Deal]("deal")
SAME_DEAL = Action[Rules, Deal]("same-deal")  # as someone else's public board
RULES = Action[Rules]("rules")
HELP = Action[Rules]("help")

DAILY = Action[Rules]("daily")
PAST_DAILY = Action[Rules, date]("past")
OWN_ATTEMPT = Action[Rules, date]("attempt")
PAST_PAR_LINE = Action[Rules, date]("past-par")
PAST_BEST = Action[Rules, date]("past-best")

LESSON = Action[Rules]("lesson")
PUZZLE = Action[RulesOrAll]("puzzle")
LADDER = Action[int]("ladder")  # a page of it
PLAY_TOGETHER = Action[Rules, AskedDifficulty]("together")
RACE = Action[Rules]("new-race")
CHALLENGE = Action[Rules]("new-challenge")

TAKE_CHALLENGE = Action[int]("take")  # each of these takes a match
PRACTISE_MATCH = Action[int]("practise")
JOIN_RACE = Action[int]("join")
LEAVE_RACE = Action[int]("leave")
START_RACE = Action[int]("go")
MATCH_BOARD = Action[int]("my-board")
REMATCH = Action[int]("rematch")

LEADERBOARD = Action[RulesOrAll]("top")
PAGE = Action[RulesOrAll, Period, int]("page")
POST_BOARD = Action[RulesOrAll, Period]("post-board")
REMIND_ME = Action[()]("remind")
STOP_REMINDING = Action[()]("unremind")

SET_UP = Action[()]("setup")
POST_IN = Action[ChannelId]("post-in")
POST_AT = Action[int]("post-at")  # an hour
POST_OFF = Action[()]("post-off")
MENTION_ROLE = Action[RoleOrNone]("mention")
CHAMPION_ROLE = Action[RoleOrNone]("champion")
SERVER_LANGUAGE = Action[LanguageOrAutomatic]("server-language")

SETTINGS = Action[()]("settings")
LANGUAGE = Action[LanguageOrAutomatic]("language")
SET = Action[Setting, bool]("set")
KEEP_DATA = Action[()]("keep")
FORGET = Action[UserId]("forget")

PLAY = BoardAction[Decision]("play")
REWIND = BoardAction[int]("rewind")  # to after that many turns
RETRY = BoardAction[int]("retry")  # from after that many turns
MENU = BoardAction[()]("menu", steady=True)
TABLE = BoardAction[()]("table", steady=True)
ALL_MOVES = BoardAction[()]("moves")
GAME_RULES = BoardAction[()]("how")
BACK = BoardAction[()]("board")

FOR_OFFER = {
    Offer(Act.LOOK): BACK,
    Offer(Act.FINISH): BoardAction[()]("finish"),
    Offer(Act.UNDO): BoardAction[()]("undo", steady=True),
    Offer(Act.REDO): BoardAction[()]("redo", steady=True),
    Offer(Act.GO_BACK): BoardAction[()]("unstick"),
    Offer(Act.HINT): BoardAction[()]("hint", steady=True),
    Offer(Act.HINT, confirmed=True): BoardAction[()]("hint!"),
    Offer(Act.COACH): BoardAction[()]("coach?"),
    Offer(Act.COACH, confirmed=True): BoardAction[()]("coach"),
    Offer(Act.STOP_COACH): BoardAction[()]("no-coach"),
    Offer(Act.RESTART): BoardAction[()]("restart?"),
    Offer(Act.RESTART, confirmed=True): BoardAction[()]("restart"),
    Offer(Act.GIVE_UP): BoardAction[()]("give-up?"),
    Offer(Act.GIVE_UP, confirmed=True): BoardAction[()]("give-up"),
    Offer(Act.TRY_AGAIN): BoardAction[()]("try-again"),
    Offer(Act.SHOW_ME): BoardAction[()]("show-me"),
    Offer(Act.PUZZLE): BoardAction[()]("next-puzzle"),
    Offer(Act.DAILY): BoardAction[()]("next-daily"),
    Offer(Act.YESTERDAY): BoardAction[()]("left-over"),
    Offer(Act.REVIEW): BoardAction[()]("review"),
    Offer(Act.REPLAY): BoardAction[()]("replay"),
    Offer(Act.PAR_LINE): BoardAction[()]("par-line"),
    Offer(Act.SHARE): BoardAction[()]("share"),
    Offer(Act.CHALLENGE): BoardAction[()]("challenge"),
    Offer(Act.REMATCH): BoardAction[()]("race-again"),
    Offer(Act.ADD_TO_SERVER): BoardAction[()]("enter"),
}
