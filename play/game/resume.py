"""Finding a player's unfinished games."""

import re
from datetime import date
from functools import partial
from typing import NamedTuple

from data import history
from data.games import Kind
from data.history import Unfinished as Unfinished
from data.matches import MatchKind
from engine.errors import Refusal
from engine.pasted import any_of, pattern_of, synonyms, tidied
from engine.rules.catalogue import GAMES
from engine.rules.deals import DEAL, parse_deal
from language import Phrase, per_language, tr, tr_as
from play.answers import check_length
from play.daily.days import days_into_english, read_day
from play.game.open_game import OpenGame, bring_here
from play.player import Player

LONGEST_NAME = 30  # With this much of a tournament's name, an entry fits Discord's lists.
MOST_SEARCHED = 100  # A match is looked for by its name among this many of the latest games.
_FILLERS = {"of", "the", "my", "game"}
# Note: In the list of unfinished games, as in "Wildflower · daily of 2027-03-01 · moves 4".
_DAILY, _DEAL, _MOVES = Phrase("daily of {day}"), Phrase("deal {number}"), Phrase("moves {moves}")
# A board's heading can be typed too.
_HEADINGS = Phrase("Daily {game}"), Phrase("{game} together"), Phrase("{game} puzzle"), DEAL
_FIELDS = {
    "day": r"\d{4}-\d\d-\d\d",
    "number": r"\d+",
    "moves": r"\d+",
    "game": any_of(tidied(rules.name) for rules in GAMES.values()),
}


class Search(NamedTuple):
    among: list[str]  # It may be any of these games.
    deal: int | None = None
    day: date | None = None
    dailies: bool = False
    kind: Kind | None = None


async def resume(player: Player, typed: str) -> OpenGame:
    """Brings back the latest game that fits the text, which may be a game's key, its name or a part of its name."""
    if key := re.fullmatch("game:([0-9]{1,15})", typed):
        return await bring_here(player, int(key[1]))
    if found := await find(player, typed, 1, whole="…" not in typed):
        return await bring_here(player, found[0].id)
    if await find(player, "", 1):
        raise Refusal(tr("None of your unfinished games matches that. Pick one from the list, or leave it out."))
    raise Refusal(tr("You have no unfinished game to bring here. `/solitaire start` deals one."))


def key_of(game: Unfinished) -> str:
    return f"game:{game.id}"


def name_of(game: Unfinished) -> str:
    moves = [] if game.kind is Kind.PUZZLE else [_MOVES(moves=game.cost)]
    return " · ".join([game.rules.name, _subtitle(game), *moves])


def _subtitle(game: Unfinished) -> str:
    match game.match:
        case MatchKind.RACE:
            return tr_as("in the list of unfinished games", "race")
        case MatchKind.CHALLENGE:
            return tr_as("in the list of unfinished games", "challenge")
        case MatchKind.TOURNAMENT:
            name = (game.given_name or "")[:LONGEST_NAME] or _kind_names()[Kind.TOURNAMENT]
            # Note: In the list of unfinished games. {tournament} is its name, or the word "tournament".
            return tr("{tournament} · round {number}", tournament=name, number=game.round)
    return _DAILY(day=game.day) if game.day else _kind_names()[game.kind] if game.kind else _DEAL(number=game.deal)


async def find(player: Player, typed: str, most: int, *, whole: bool = False) -> list[Unfinished]:
    """Unless the text is `whole`, its deal number may be only the start of one."""
    check_length(typed)
    unfinished = partial(history.unfinished, player.db.report, player.id, player.channel, server=player.server)
    search = read_search(typed.replace("…", ""), await player.core.calendar.today())
    found = search and await unfinished(
        most,
        among=search.among,
        deal=f"{search.deal}{'' if whole else '*'}" if search.deal else None,
        day=search.day,
        dailies=search.dailies,
        kind=search.kind,
    )
    if found or not any(letter.isalpha() for letter in typed):
        return found or []
    return [game for game in await unfinished(MOST_SEARCHED) if game.match and _is_named(game, typed)][:most]


def _is_named(game: Unfinished, typed: str) -> bool:
    """Tells whether each typed word starts a word of the game's entry. The count of moves is left out of both."""
    wanted, words = (
        re.findall(r"\w+", re.sub(r"moves \d+", "", _into_english(tidied(text)))) for text in (typed, name_of(game))
    )
    return all(any(word.startswith(start) for word in words) for start in wanted if start not in _FILLERS)


def read_search(typed: str, today: date) -> Search | None:
    """Returns None if part of the text could not describe any game."""
    text = re.sub(r"(?:moves|score) \d+|·", " ", _into_english(tidied(typed)))
    text = re.sub(r"\bwild[\s-]+(?=f)", "wild", text).replace("together", Kind.SHARED)
    words = [word for word in re.split(r"\s+|(?<=[a-z])-|(?<=deal)(?=\d)", text) if word and word not in _FILLERS]
    naming = [word for word in words if _games_named([word])]
    is_daily = any(len(word) > 2 and "daily".startswith(word) for word in words)
    kind = next((Kind(word) for word in words if word in list(Kind)), None)
    rest = " ".join(word for word in words if word not in (*naming, kind) and not _is_heading(word))
    search = Search(_games_named(naming), dailies=is_daily, kind=kind)
    if re.fullmatch(r"#?[\d ,]+", rest) and not is_daily:
        return search._replace(deal=parse_deal(rest))
    try:
        return search._replace(day=read_day(rest, today)) if rest else search
    except Refusal:
        return None


def _kind_names() -> dict[Kind, str]:
    return {
        Kind.LESSON: tr_as("in the list of unfinished games", "lesson"),
        Kind.SHARED: tr_as("in the list of unfinished games", "shared"),
        # Note: A race or a challenge. Use a word for a contest between players, and not for a tournament.
        Kind.MATCH: tr_as("in the list of unfinished games", "match"),
        Kind.TOURNAMENT: tr_as("in the list of unfinished games", "tournament"),
        Kind.PUZZLE: tr_as("in the list of unfinished games", "puzzle"),
    }


def _into_english(text: str) -> str:
    for pattern, english in _meanings():
        text = pattern.sub(english, text)
    return days_into_english(text.lower())


@per_language()
def _meanings() -> list[tuple[re.Pattern[str], str]]:
    """Pairs each of the bot's own wordings, and then each single word, with its English."""
    wordings = (_DAILY, _DEAL, _MOVES, *_HEADINGS)
    groups = {field: rf"\g<{field}>" for field in _FIELDS}
    # Note: With commas, all that a player may type for it, in every gender.
    lists = [*_kind_names().items(), ("daily", tr_as("typed to resume a game", "daily"))]
    return [
        *((pattern_of(each.template(), _FIELDS), each.english.format_map(groups)) for each in wordings),
        *((re.compile(any_of(synonyms(listed))), english) for english, listed in lists),
    ]


def _is_heading(word: str) -> bool:
    return "daily".startswith(word) or "deal".startswith(word)


def _games_named(words: list[str]) -> list[str]:
    """Returns the game with exactly that name, or else every game whose name has words that start like these."""
    names = {game: game.split("-") for game in GAMES}
    exact = [game for game, name in names.items() if name == words]
    return exact or [
        game for game, name in names.items() if all(any(part.startswith(word) for part in name) for word in words)
    ]
