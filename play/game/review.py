"""Looking back at a finished game or a closed daily: the review, retries, and the recordings that can be watched."""

from datetime import date
from math import inf

from data import dead_ends, deals, games
from data.games import SavedGame
from engine.errors import Refusal
from engine.results.findings import SHOWN_SLIPS, Par, Rating, Slip, Verdict
from engine.rules.base import Rules
from engine.rules.catalogue import GAMES
from engine.rules.game import Game
from engine.rules.seats import seats_after, seats_of
from language import Phrase, Plural, tr
from play import notices
from play.answers import Slow
from play.daily import dailies
from play.game import starting, table
from play.game.advice import note_help
from play.game.open_game import GONE, OpenGame
from play.game.screens import Finding, Recording, Reviewing, Waiting, current
from play.notices import Notice, WithFields
from play.offers import Act, Offer
from play.player import Player
from play.puzzle import mistakes
from play.solver import jobs

REVIEW_SECONDS, DEAD_END_SECONDS = 3, 1.5
DEAL_LOST = Phrase("This deal cannot be won, so no move of yours lost it.")
GAVE_UP = Phrase("You gave up.")
BLAMELESS = Phrase("You gave up. I found no move that lost the game.")


class Result(WithFields):
    words = "{result:result}"
    result: tuple[int, Par | None]  # These are the moves and par.


class Unbeatable(WithFields):
    words = Phrase("{result:result}\nThis deal cannot be won in fewer moves.")
    result: tuple[int, Par | None]


class NoSlip(Unbeatable):
    words = Phrase("{result:result}\nI found no single move to blame.")


class Slipped(WithFields):
    words = "{slip:finding}"
    slip: tuple[Game, Slip]


class TakenBack(WithFields):
    words = Phrase("-# You later went back from this move.\n{slip:finding}")
    slip: tuple[Game, Slip]


class MoreFindings(WithFields):
    words = Plural(
        "-# I found {count} more mistake, not shown here.", "-# I found {count} more mistakes, not shown here."
    )
    count: int


class ReplayOf(WithFields):
    words = Phrase("**{title}**, played by {names:names}\n-# {facts:facts}")
    title: str
    names: list[str]
    facts: list[Notice]


class ProvenPar(WithFields):
    words = Plural(
        "**{game}** in {count} move, the fewest possible", "**{game}** in {count} moves, the fewest possible"
    )
    game: str
    count: int


class FoundPar(ProvenPar):
    words = Plural(
        "**{game}** in {count} move, the fewest that I found", "**{game}** in {count} moves, the fewest that I found"
    )


async def review(opened: OpenGame) -> Waiting:
    """Goes over the game as it ended, and over each dead end that the player went back from."""
    player, saved, rating = opened.player, opened.saved, await _open_up(opened)
    await note_help(player, saved.game.rules, saved.game.deal)
    board = await current(opened)

    async def go_over() -> Reviewing:
        par, hinted = rating.solution.line if rating else (), await games.plans(player.db.read, saved.id)
        lines, found = await _lines_of_play(opened), dict[object, tuple[int, Slip]]()
        for number, game in lines.items():
            job = jobs.Review(game, par, hinted, seconds=DEAD_END_SECONDS if number else REVIEW_SECONDS)
            for slip in await player.core.solver.ask(player.id, job):
                found.setdefault(game.steps[: slip.turns + 2], (number, slip))
        ranked = sorted(found.values(), key=lambda one: -inf if one[1].extra_cost is None else -one[1].extra_cost)
        for number, worst in ranked[:1]:
            await mistakes.keep(player, lines[number], worst)
        # A move that lost the game comes first, and the wasteful ones follow in the order of play.
        shown = sorted(ranked[:SHOWN_SLIPS], key=lambda one: (one[1].extra_cost is not None, one[1].turns))
        findings = [_finding(lines[number], number, slip, is_worst=slip is ranked[0][1]) for number, slip in shown]
        recordings = {Act.REPLAY: await own_game(opened)}
        if rating and rating.par is not None:
            recordings[Act.PAR_LINE] = _par_recording(rating)
        more = MoreFindings(len(ranked) - SHOWN_SLIPS) if len(ranked) > SHOWN_SLIPS else None
        return Reviewing(board, _summary(saved, [slip for _, slip in ranked]), findings, more, recordings)

    return Waiting(board, notices.REVIEWING, later=Slow(go_over), is_awaited=True)


async def retry(opened: OpenGame, dead_end: int, turns: int) -> OpenGame:
    """Starts a new, assisted game from after that many turns of the finished game, or of one of its dead ends."""
    await _open_up(opened)
    earlier = (await _lines_of_play(opened)).get(dead_end, opened.game).rewind(turns)
    await note_help(opened.player, earlier.rules, earlier.deal)
    return await starting.begin(opened.player, earlier, private=opened.is_private)


async def own_game(opened: OpenGame) -> Recording:
    await _open_up(opened)
    names = await opened.credited_names() or [""]
    return _recording(opened.saved, opened.title, names)._replace(is_praised=opened.par_to_grade_by is not None)


async def par_line(opened: OpenGame) -> Recording:
    rating = await _open_up(opened)
    if not rating or rating.par is None:
        raise Refusal(tr("I know of no way to win this deal."))
    await note_help(opened.player, opened.game.rules, rating.deal)
    return _par_recording(rating)


async def past_par_line(player: Player, rules: Rules, day: date) -> Recording:
    rating = (await dailies.past_daily(player, rules, day)).rating
    await note_help(player, rules, rating.deal)
    return _par_recording(rating)


async def past_best(player: Player, rules: Rules, day: date) -> Recording:
    """Returns the best game of that day's deal in the player's server."""
    if not (best := (await dailies.past_daily(player, rules, day)).best):
        raise Refusal(tr("Nobody in this server has won that deal without help."))
    if not (saved := await games.load(player.db.read, best.game_id)):
        raise Refusal(GONE)
    if best.player != player.id:
        await note_help(player, rules, saved.game.deal)
    return _recording(saved, rules.name, [best.name])


async def _lines_of_play(opened: OpenGame) -> dict[int, Game]:
    """Returns the game as it ended under 0, and each of its dead ends under that one's number."""
    return {0: opened.game} | await dead_ends.of(opened.player.db.read, opened.saved)


def _summary(saved: SavedGame, slips: list[Slip]) -> Notice:
    result = saved.game.cost, saved.par
    if saved.verdict is Verdict.LOST:
        return DEAL_LOST
    if not saved.won:
        return GAVE_UP if any(slip.extra_cost is None for slip in slips) else BLAMELESS
    if saved.par == Par(saved.game.cost, is_proven=True):
        return Unbeatable(result)
    return Result(result) if slips else NoSlip(result)


def _finding(game: Game, dead_end: int, slip: Slip, *, is_worst: bool) -> Finding:
    before = game.rewind(slip.turns)
    return Finding(
        (TakenBack if dead_end else Slipped)((game, slip)),
        before.position.after(slip.lead_in),
        seats_after(seats_of(before), slip.lead_in),
        before.cost,
        slip.marked,
        slip.spots_before(game),
        Offer(Act.RETRY, turns=slip.turns, number=dead_end),
        is_worst,
    )


def _recording(saved: SavedGame, title: str, names: list[str]) -> Recording:
    game = saved.game
    facts: list[Notice] = [Result((game.cost, saved.par)) if saved.won else Phrase("Given up")]
    if saved.assisted:
        facts.append(Phrase("assisted"))
    return Recording(ReplayOf(title, names, facts), game.rules, game.deal, game.steps, saved.par)


def _par_recording(rating: Rating) -> Recording:
    rules, solution = GAMES[rating.game], rating.solution
    caption = (ProvenPar if solution.optimal else FoundPar)(rules.name, solution.cost)
    steps = tuple(table.in_turns(rules, rating.deal, solution.line))
    return Recording(caption, rules, rating.deal, steps, rating.stated_par)


async def _open_up(opened: OpenGame) -> Rating | None:
    """Returns the deal's rating. Everything in this file asks for it first, because it refuses while that is secret."""
    saved, database = opened.saved, opened.player.db
    if not saved.outcome:
        raise Refusal(tr("Finish this game first."))
    if not opened.mode.is_reviewed:
        raise Refusal(tr("A puzzle has no review or replay."))
    if opened.mode.secret_until:
        raise Refusal(tr("Reviews and replays of this game open once its deal has closed."))
    if not saved.revealed:
        await opened.mode.reveal(database.write, saved)
    return await deals.rating(database.read, saved.game.rules.id, saved.game.deal)
