"""Finding a player's unfinished games."""

import re

from data import history
from data.games import Kind
from data.history import Unfinished as Unfinished
from engine.catalogue import GAMES
from engine.deals import parse_deal
from engine.errors import Refusal
from play.answers import check_length
from play.daily.days import read_day
from play.game.sitting import Sitting, bring_here
from play.player import Player

_FILLERS = {"of", "the", "my", "game"}


async def resume(player: Player, typed: str) -> Sitting:
    """The latest game that fits the text, which may be an entry's key, its name or a part of that."""
    if key := re.fullmatch("game:([0-9]{1,15})", typed):
        return await bring_here(player, int(key[1]))
    if found := await find(player, typed, 1, whole=True):
        return await bring_here(player, found[0].id)
    if await find(player, "", 1, whole=True):
        raise Refusal("None of your unfinished games matches that. Pick one from the list, or leave it out.")
    raise Refusal("You have no unfinished game to bring here. `/solitaire start` deals one.")


def key_of(game: Unfinished) -> str:
    return f"game:{game.id}"


async def find(player: Player, typed: str, most: int, *, whole: bool) -> list[Unfinished]:
    """Unless the text is `whole`, its deal number may be only the start of one."""
    check_length(typed)
    text = re.sub(r"score \d+|[·*`\"“”]", " ", typed.lower())
    text = re.sub(r"\bwild[\s-]+(?=f)", "wild", text).replace("together", Kind.SHARED)
    words = [word for word in re.split(r"\s+|(?<=[a-z])-|(?<=deal)(?=\d)", text) if word and word not in _FILLERS]
    naming = [word for word in words if _games_named([word])]
    is_daily = any(len(word) > 2 and "daily".startswith(word) for word in words)
    kind = next((Kind(word) for word in words if word in list(Kind)), None)
    rest = " ".join(word for word in words if word not in (*naming, kind) and not _is_heading(word))
    deal = day = None
    if re.fullmatch(r"#?[\d ,]+", rest) and not is_daily:
        deal = f"{parse_deal(rest)}{'' if whole else '*'}"
    elif rest:
        try:
            day = read_day(rest, await player.core.calendar.today())
        except Refusal:
            return []
    return await history.unfinished(
        player.db.report,
        player.id,
        player.channel,
        most,
        among=_games_named(naming),
        deal=deal,
        day=day,
        dailies=is_daily,
        kind=kind,
    )


def _is_heading(word: str) -> bool:
    return "daily".startswith(word) or "deal".startswith(word)


def _games_named(words: list[str]) -> list[str]:
    """The game with just that name, or else all that have a word starting with each."""
    names = {game: game.split("-") for game in GAMES}
    exact = [game for game, name in names.items() if name == words]
    return exact or [
        game for game, name in names.items() if all(any(part.startswith(word) for part in name) for word in words)
    ]
