"""Making puzzles: late positions of a proven best ending, and of the best endings one plausible slip off it."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from itertools import islice, pairwise
from random import Random

from engine.puzzles.forks import Fork
from engine.puzzles.puzzle import Puzzle
from engine.puzzles.rating import appeal, first_rating
from engine.puzzles.themes import themes_of
from engine.rules.base import Rules
from engine.rules.cards import Card
from engine.rules.game import Game
from engine.rules.moves import Line, cost_of, is_pile
from engine.rules.plans import next_decision
from engine.rules.position import Position
from engine.solver.solving import can_win_for, solve, solve_below
from engine.solver.timer import never

MOST_TAPS, MOST_CARDS, HIGHEST_TARGET = 10, 44, 4
FEWEST_CHOICES = 3
MOST_FROM_A_DEAL, MOST_SLIPS = 3, 4
FAR_APART = 6  # cards: positions that differ by fewer look alike
SECONDS = 0.5  # for a win or a proof; after that, another deal is the better bet

Ending = list[Game]  # a game, and the same after each tap of a proven best line, up to the win


def make_puzzles(rules: Rules, deals: Iterable[int], interrupted: Callable[[], bool] = never) -> Iterator[Puzzle]:
    """A few unlike puzzles from each deal, or none, until the deals run out or it is interrupted."""
    for deal in deals:
        if interrupted():
            return
        yield from islice(_puzzles_of(Game.start(rules, deal), Random(deal), interrupted), MOST_FROM_A_DEAL)


def play_out(game: Game, line: Line) -> list[Game]:
    """The game as it is, and after each tap of a line that the solver wrote."""
    games = [game]
    while line:
        games.append(game := game.play(next_decision(game.rules, game.position, line)))
        line = line[len(game.steps[-1]) :]
    return games


def forks_of(ending: Ending) -> list[Fork]:
    """One for each tap, or none at all unless every decision on the way can be settled."""
    forks = [fork for game in ending[:-1] if (fork := _fork_at(game, ending[-1]))]
    return forks if len(forks) == len(ending) - 1 else []


def _fork_at(game: Game, won: Game) -> Fork | None:
    rules, position = game.rules, game.position
    keeps = _outcomes(rules, position, won.cost - game.cost)
    if None in keeps.values():
        return None
    return Fork(
        position,
        tap=next_decision(rules, position, won.steps[game.turns + 1]),
        keeping=[tap for tap in keeps if keeps[tap]],
        missing=[tap for tap in keeps if not keeps[tap]],
    )


@lru_cache(maxsize=128)  # a deal's candidates share most of their positions
def _outcomes(rules: Rules, position: Position, budget: int) -> dict[Line, bool | None]:
    affordable = [tap for tap in rules.decisions(position) if cost_of(tap) <= budget]
    return {tap: can_win_for(rules, position.after(tap), budget - cost_of(tap)) for tap in affordable}


def _puzzles_of(opening: Game, rng: Random, interrupted: Callable[[], bool]) -> Iterator[Puzzle]:
    made: list[Ending] = []
    for ending in _endings(opening, rng, interrupted):
        for start in _shuffled(_starts(ending), rng):
            if interrupted():
                return
            rest = ending[start:]
            if not any(_are_alike(rest, other) for other in made) and (puzzle := _puzzle(rest)):
                made.append(rest)
                yield puzzle


def _endings(opening: Game, rng: Random, interrupted: Callable[[], bool]) -> Iterator[Ending]:
    def best_from(game: Game, most: int) -> Ending:
        win = solve_below(game.rules, game.position, most + 1, SECONDS, interrupted)
        return play_out(game, win.line) if win and win.optimal else []

    # Proving a whole deal's par takes far longer, and a puzzle needs only the end of it.
    win = solve(opening.rules, opening.position, SECONDS, interrupted=interrupted)
    late = _late(play_out(opening, win.line))
    if not late:
        return
    yield (best := best_from(late[0], late[-1].cost - late[0].cost))
    for start in _shuffled(_starts(best), rng)[:MOST_SLIPS]:
        game = best[start]
        if (fork := _fork_at(game, best[-1])) and fork.missing:
            slip = max(fork.missing, key=partial(appeal, game.position))
            yield best_from(game.play(slip), HIGHEST_TARGET)


def _starts(ending: Ending) -> list[int]:
    """The points from which the rest is short enough, and is not free."""
    return [game.turns - ending[0].turns for game in _late(ending) if 0 < ending[-1].cost - game.cost <= HIGHEST_TARGET]


def _late(games: list[Game]) -> list[Game]:
    return [game for game in games[-MOST_TAPS - 1 :] if game.position.cards_left <= MOST_CARDS]


def _shuffled(starts: list[int], rng: Random) -> list[int]:
    return rng.sample(starts, len(starts))


def _puzzle(ending: Ending) -> Puzzle | None:
    game, rules = ending[0], ending[0].rules
    if _only_fills_spaces(ending) or not _has_a_choice(ending) or not (forks := forks_of(ending)):
        return None
    return Puzzle(rules, game.deal, game.steps, _line(ending), first_rating(rules, forks), themes_of(rules, forks))


def _has_a_choice(ending: Ending) -> bool:
    """Whether there are several first decisions, and at least half of the affordable ones miss."""
    game = ending[0]
    if len(game.rules.decisions(game.position)) < FEWEST_CHOICES:
        return False
    first = _fork_at(game, ending[-1])
    return first is not None and len(first.missing) >= len(first.keeping)


def _only_fills_spaces(ending: Ending) -> bool:
    """Most gardens end by dropping a card in the next pile to clear, or several in empty ones, which soon gets dull."""
    paying = [game for game, onward in pairwise(ending) if onward.cost > game.cost]
    position = (paying[0] if len(paying) == 1 else ending[0]).position
    targets = [move.target for move in _line(ending) if not move.goes_home]
    return all(is_pile(target) and not position.pile(target) for target in targets)


def _are_alike(one: Ending, other: Ending) -> bool:
    """Whether they first pay for the same card, or look alike and pay for any of the same."""
    ours, theirs = _paid_cards(one), _paid_cards(other)
    look_alike = abs(one[0].position.cards_left - other[0].position.cards_left) < FAR_APART
    return ours[0] == theirs[0] or (look_alike and not set(ours).isdisjoint(theirs))


def _line(ending: Ending) -> Line:
    return ending[-1].moves[len(ending[0].moves) :]


def _paid_cards(ending: Ending) -> list[Card]:
    return [move.card for move in _line(ending) if not move.goes_home]
