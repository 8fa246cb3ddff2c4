"""Hints and the coach. Once a player has had help with a deal, all their games of it count as assisted."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from data import dead_ends, deals, games, history
from engine.errors import IllegalMove, Refusal
from engine.results.findings import Advice, Rating, Solution, Verdict
from engine.rules.base import Rules
from engine.rules.catalogue import GAMES
from engine.rules.game import Game
from engine.rules.moves import Line, cost_of
from engine.rules.plans import next_tap
from language import tr
from play.answers import Slow
from play.game.open_game import OpenGame, look_at, unchanged
from play.game.starting import check_deal
from play.player import Player
from play.solver.jobs import Advise

HINT_SECONDS, COACH_SECONDS = 3, 1
MOST_PLANS = 8  # A game keeps this many of the wins that hints have found.


@dataclass(frozen=True)
class Hint:
    opened: OpenGame  # The hint may have made it assisted.
    advice: Advice

    @property
    def decision(self) -> Line:
        """Returns the next tap of the win, if there is one."""
        game = self.opened.game
        return next_tap(game.rules, game.position, self.advice.solution.line)


@dataclass(frozen=True)
class Coaching:
    opened: OpenGame
    verdict: Verdict


async def hint(opened: OpenGame) -> Hint | Slow[Hint]:
    check_allowed(opened)

    async def give(current: OpenGame, advice: Advice) -> Hint:
        has_advice = advice.solution.line or advice.slip
        return Hint(await _assisted(current, hinted=True) if has_advice else current, advice)

    game, par = opened.game, await _par(opened)
    ready = Hint(opened, Advice(Solution(Verdict.WINNABLE, _settled_win(opened, par))))
    if ready.decision in game.rules.decisions(game.position) + game.rules.sweeps(game.position):
        return await give(opened, ready.advice)

    async def search() -> Hint:
        lines = await _lines(opened, par)
        job = Advise(game, _cheapest_win(game, lines), explain=True, earlier=lines, seconds=HINT_SECONDS)
        advice = await _consult(opened, job)
        return await give(await unchanged(opened), advice)

    return Slow(search)


async def set_coach(opened: OpenGame, *, on: bool) -> OpenGame:
    check_allowed(opened)
    opened.player.core.shown_hints.pop((opened.saved.id, opened.player.id), None)
    await games.set_coached(opened.player.db.write, opened.saved.id, opened.player.id, on)
    return await look_at(opened.player, opened.saved.id)


async def coach(opened: OpenGame) -> Coaching | Slow[Coaching]:
    opened = await _assisted(opened, hinted=False)
    if _cheapest_win(opened.game, await _lines(opened, await _par(opened))):
        return Coaching(opened, Verdict.WINNABLE)

    async def search() -> Coaching:
        advice = await _consult(opened, Advise(opened.game, (), explain=False, seconds=COACH_SECONDS))
        return Coaching(await unchanged(opened), advice.solution.verdict)

    return Slow(search)


def check_allowed(opened: OpenGame) -> None:
    if opened.mode.is_racing:
        raise Refusal(tr("There are no hints in a race."))


async def note_help(player: Player, rules: Rules, deal: int, *, hinted: bool = False) -> None:
    """Call this before showing any help. It covers every game that lays the deal out alike."""
    async with player.db.transaction() as sql:
        for other in GAMES.values():
            if other.deal(deal) == rules.deal(deal):
                await history.note_help(sql, player.id, other.id, deal, hinted=hinted)


async def must_ask(opened: OpenGame) -> bool:
    """Tells whether the player must first agree to what a hint costs."""
    check_allowed(opened)
    player, mode = opened.player, opened.mode
    if not mode.help_counts or (opened.saved.assisted and not opened.is_own_copy):
        return False
    return mode.help_lowers_rank or not await history.has_had_hint(player.db.read, player.id)


async def _assisted(opened: OpenGame, *, hinted: bool) -> OpenGame:
    player, saved = opened.player, opened.saved
    if not opened.mode.help_counts:
        return opened
    if not saved.assisted or opened.is_own_copy:
        await note_help(player, saved.game.rules, saved.game.deal, hinted=hinted)
        await games.mark_assisted(player.db.write, saved.id)  # A shared board may be someone else's.
    return replace(opened, saved=saved._replace(assisted=True))


async def _consult(opened: OpenGame, job: Advise) -> Advice:
    """Asks the solver, and keeps the win that it finds."""
    player, saved, game = opened.player, opened.saved, opened.game
    advice = await player.core.solver.ask(player.id, job)
    if advice.slip:
        await dead_ends.add(player.db.write, saved)
    start, win = (game.rewind(advice.slip.turns), advice.slip.better) if advice.slip else (game, advice.solution)
    if win.line:
        async with player.db.transaction() as sql:
            plans = await games.plans(sql, saved.id)
            if not any(plan[-len(win.line) :] == win.line for plan in plans):
                await games.set_plans(sql, saved.id, (win.line, *plans)[:MOST_PLANS])
        if job.explain:
            player.core.last_hints[saved.id] = win
        if saved.verdict is Verdict.UNKNOWN:
            check_deal(opened, known=start.moves + win.line)
        elif saved.par and start.cost + win.cost < saved.par.moves:
            better = Solution(Verdict.WINNABLE, start.moves + win.line, win.optimal and not start.turns)
            await deals.add(player.db.write, Rating(game.rules.id, game.deal, better))
    return advice


def _settled_win(opened: OpenGame, par: Solution | None) -> Line:
    """Returns a win that needs no new search: one that is proven best, or the last hint if it was for this position."""
    game, last = opened.game, opened.player.core.last_hints.get(opened.saved.id)
    if proven := _cheapest_win(game, [win.line for win in (par, last) if win and win.optimal]):
        return proven
    return last.line if last and _cheapest_win(game, [last.line]) == last.line else ()


def _cheapest_win(game: Game, lines: Iterable[Line]) -> Line:
    """Returns the shortest end of one of the solver's lines that wins from the game's position, if any does.

    The lines hold none of the player's own moves, and each tap along one shortens it, so hints cannot go in circles.
    """
    for ending in sorted(_endings(lines, game), key=lambda ending: (cost_of(ending), len(ending))):
        with suppress(IllegalMove):
            game.rules.replay(game.position, ending)
            return ending
    return ()


async def _par(opened: OpenGame) -> Solution | None:
    """Returns the deal's best known win, unless it is a secret."""
    if opened.mode.secret_until:
        return None
    rating = await deals.rating(opened.player.db.read, opened.game.rules.id, opened.game.deal)
    return rating.solution if rating else None


async def _lines(opened: OpenGame, par: Solution | None) -> tuple[Line, ...]:
    plans = await games.plans(opened.player.db.read, opened.saved.id)
    return (*plans, par.line) if par else plans


def _endings(lines: Iterable[Line], game: Game) -> Iterator[Line]:
    """Yields the ends of those lines that send home as many cards as the game has left."""
    for line in lines:
        to_send = game.position.cards_left
        for start in reversed(range(len(line))):
            to_send -= line[start].goes_home
            if to_send == 0:
                yield line[start:]
