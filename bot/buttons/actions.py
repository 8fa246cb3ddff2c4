"""Every kind of button. Old messages hold these names and arguments, so add new ones and never change one."""

import re
from datetime import date

from bot.buttons.ids import Codec, action, board_action, read_number
from engine.results.findings import Difficulty
from engine.rules.catalogue import find_game
from engine.rules.deals import parse_deal
from engine.rules.moves import Line, format_line, parse_line
from language import language_for
from play.offers import Act, Offer
from play.profile import Setting
from play.server.leaderboards import Period
from play.tournament.organising import Pace


def _read_line(word: str) -> Line:
    # The text is checked first, because parse_line caches every move that it reads.
    if not re.fullmatch(r"(?:(?:^| )[A2-9TJQK][CSHD](?:-(?:[12]?[1-9]|[12]0|r|up|down)){2})+", word):
        raise ValueError(word)
    return parse_line(word)


def _read_id(word: str) -> int:
    if not 0 < int(word) < 2**63:
        raise ValueError(word)
    return int(word)


_NUMBER, _USER, _DISCORD_ID = Codec(read_number), Codec(int), Codec(_read_id)
_DISCORD_IDS = Codec(
    lambda word: [_read_id(each) for each in word.split(",") if each], lambda ids: ",".join(map(str, ids))
)
_FLAG = Codec({"True": True, "False": False}.__getitem__)
_DAY = Codec(date.fromisoformat)
_GAME = Codec(find_game, lambda rules: rules.id)
_DEAL = Codec(parse_deal)
_LINE = Codec(_read_line, format_line)
_DIFFICULTY = Codec(Difficulty).or_none()
_LANGUAGE = Codec(language_for, lambda language: language.code).or_none()

NEW_GAME = action("new").taking(_GAME).taking(_DIFFICULTY).taking(_FLAG)  # The flag makes it private.
NUMBERED_GAME = action("deal").taking(_GAME).taking(_DEAL)
SAME_DEAL = action("same-deal").taking(_GAME).taking(_DEAL)  # It is the deal of someone else's public board.
RULES = action("rules").taking(_GAME)
HELP = action("help").taking(_GAME)

DAILY = action("daily").taking(_GAME)
PAST_DAILY = action("past").taking(_GAME).taking(_DAY)
OWN_ATTEMPT = action("attempt").taking(_GAME).taking(_DAY)
PAST_PAR_LINE = action("past-par").taking(_GAME).taking(_DAY)
PAST_BEST = action("past-best").taking(_GAME).taking(_DAY)

LESSON = action("lesson").taking(_GAME)
PUZZLE = action("puzzle").taking(_GAME.or_none())
TRY_PUZZLE = action("try-puzzle", redraws=True).taking(_NUMBER)  # It takes the post that shared the puzzle.
LADDER = action("ladder").taking(_NUMBER)  # It takes a page.
PLAY_TOGETHER = action("together").taking(_GAME).taking(_DIFFICULTY)
RACE = action("new-race").taking(_GAME)
CHALLENGE = action("new-challenge").taking(_GAME)

# Each of these takes a match's id.
TAKE_CHALLENGE = action("take", redraws=True).taking(_NUMBER)
PRACTISE_MATCH = action("practise", redraws=True).taking(_NUMBER)
JOIN_RACE = action("join", redraws=True).taking(_NUMBER)
LEAVE_RACE = action("leave", redraws=True).taking(_NUMBER)
START_RACE = action("go", redraws=True).taking(_NUMBER)
MATCH_BOARD = action("my-board", redraws=True).taking(_NUMBER)
REMATCH = action("rematch", redraws=True).taking(_NUMBER)
ASK_TO_END = action("end?").taking(_NUMBER)
END_MATCH = action("end").taking(_NUMBER).taking(_FLAG)  # The flag cancels it.
KEEP_OPEN = action("keep-open")
PLAY_ROUND = action("play-round").taking(_NUMBER).taking(_FLAG)  # The flag says that it is on the scoreboard.
STANDINGS = action("standings").taking(_NUMBER).taking(_FLAG)  # So does this one.
STANDINGS_PAGE = action("standings-page").taking(_NUMBER).taking(_NUMBER)
ROUNDS = action("rounds").taking(_NUMBER)
OPEN_ROUND = action("round").taking(_NUMBER).taking(_NUMBER)
RUN_AGAIN = action("run-again").taking(_NUMBER)

TOURNAMENTS = action("tournaments")
PAST_WINNERS = action("winners").taking(_NUMBER)  # It takes a page.
NEW_TOURNAMENT = action("new-tournament")
# Each of these takes the id of a tournament's plan.
PLAN_GAME = action("plan-game").taking(_NUMBER).taking(_GAME.or_none())
PLAN_ROUNDS = action("plan-rounds").taking(_NUMBER).taking(_NUMBER)
PLAN_PACE = action("plan-pace").taking(_NUMBER).taking(Codec(Pace))
PLAN_ROLE = action("plan-role").taking(_NUMBER).taking(_DISCORD_ID.or_none())
OPEN_PLAN = action("open-plan").taking(_NUMBER)

LEADERBOARD = action("top").taking(_GAME.or_none())
PAGE = action("page").taking(_GAME.or_none()).taking(Codec(Period)).taking(_NUMBER)
POST_BOARD = action("post-board").taking(_GAME.or_none()).taking(Codec(Period))
RANKING_RULES = action("ranking").taking(_GAME.or_none()).taking(Codec(Period))
REMIND_ME = action("remind")
STOP_REMINDING = action("unremind")

SET_UP = action("setup")
POST_IN = action("post-in").taking(_DISCORD_ID)
POST_AT = action("post-at").taking(_NUMBER)  # It takes an hour.
ZONES = action("zones").taking(_NUMBER)  # It takes the hours ahead of UTC whose cities to list.
POST_ZONE = action("post-zone").taking(Codec(str))
POST_OFF = action("post-off")
MENTION_ROLE = action("mention").taking(_DISCORD_ID.or_none())
AWARD_ROLE = action("award").taking(_FLAG)
CHAMPION_ROLE = action("champion").taking(_DISCORD_ID.or_none())  # Only old panels have it.
PUBLIC_IN = action("public-in").taking(_DISCORD_IDS)
SERVER_LANGUAGE = action("server-language").taking(_LANGUAGE)

STATS = action("stats")
POST_STATS = action("post-stats").taking(_GAME.or_none())
SETTINGS = action("settings")
LANGUAGE = action("language").taking(_LANGUAGE)
SET = action("set").taking(Codec(Setting)).taking(_FLAG)
KEEP_DATA = action("keep")
FORGET = action("forget").taking(_USER)
ABOUT_ERASING = {KEEP_DATA.name, FORGET.name}

PLAY = board_action("play").taking(_LINE)
TRY = board_action("try").taking(_LINE)  # It is a move that the rules will refuse, with their reason.
REWIND = board_action("rewind").taking(_NUMBER)  # It takes the number of turns to keep.
RETRY = board_action("retry").taking(_NUMBER)  # So does this.
RETRY_DEAD_END = board_action("retry-from").taking(_NUMBER).taking(_NUMBER)  # It takes a dead end first.
RESUME = board_action("resume").taking(_NUMBER)  # It takes the other game.
MENU = board_action("menu", steady=True)
TABLE = board_action("table", steady=True)
ALL_MOVES = board_action("moves")
GAME_RULES = board_action("how")
BACK = board_action("board")

FOR_OFFER = {
    Offer(Act.LOOK): BACK,
    Offer(Act.FINISH): board_action("finish"),
    Offer(Act.UNDO): board_action("undo", steady=True),
    Offer(Act.UNDO, confirmed=True): board_action("undo!"),
    Offer(Act.REDO): board_action("redo", steady=True),
    Offer(Act.GO_BACK): board_action("unstick"),
    Offer(Act.HINT): board_action("hint", steady=True),
    Offer(Act.HINT, confirmed=True): board_action("hint!"),
    Offer(Act.COACH): board_action("coach?"),
    Offer(Act.COACH, confirmed=True): board_action("coach"),
    Offer(Act.STOP_COACH): board_action("no-coach"),
    Offer(Act.RESTART): board_action("restart?"),
    Offer(Act.RESTART, confirmed=True): board_action("restart"),
    Offer(Act.GIVE_UP): board_action("give-up?"),
    Offer(Act.GIVE_UP, confirmed=True): board_action("give-up"),
    Offer(Act.TRY_AGAIN): board_action("try-again"),
    Offer(Act.SHOW_ME): board_action("show-me"),
    Offer(Act.SKIP): board_action("skip?"),
    Offer(Act.SKIP, confirmed=True): board_action("skip"),
    Offer(Act.DROP): board_action("drop"),
    Offer(Act.NEW): board_action("games"),
    Offer(Act.PUZZLE): board_action("next-puzzle"),
    Offer(Act.DAILY): board_action("next-daily"),
    Offer(Act.YESTERDAY): board_action("left-over"),
    Offer(Act.REVIEW): board_action("review"),
    Offer(Act.REPLAY): board_action("replay"),
    Offer(Act.PAR_LINE): board_action("par-line"),
    Offer(Act.SHARE): board_action("share"),
    Offer(Act.CHALLENGE): board_action("challenge"),
    Offer(Act.REMATCH): board_action("race-again"),
    Offer(Act.NEXT_ROUND): board_action("next-round"),
    Offer(Act.ADD_TO_SERVER): board_action("enter"),
}
