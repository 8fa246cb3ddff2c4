"""Making puzzles from the late positions of a deal's best ending, and of the best endings after a tempting slip."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from itertools import filterfalse, islice, pairwise
from random import Random

from engine.puzzles.families import family_of
from engine.puzzles.forks import Fork
from engine.puzzles.puzzle import Puzzle
from engine.puzzles.rating import first_rating, is_daunting
from engine.puzzles.themes import theme_of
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
FAR_APART = 6  # two positions of a deal look alike if their numbers of cards differ by less than this
SECONDS = 0.5  # if a win or a proof takes longer than this, it is quicker to try another deal

Ending = list[Game]  # a game, and then the same game after each tap of a proven best line, up to the win


def make_puzzles(rules: Rules, deals: Iterable[int], interrupted: Callable[[], bool] = never) -> Iterator[Puzzle]:
    """Make up to three puzzles from each deal, until the deals run out or the work is interrupted."""
    for deal in deals:
        if interrupted():
            return
        puzzles = islice(_puzzles_of(Game.start(rules, deal), Random(deal), interrupted), MOST_FROM_A_DEAL)
        yield from filterfalse(is_daunting, puzzles)


def play_out(game: Game, line: Line) -> list[Game]:
    """Return the game as it is, and then as it is after each tap of a line that the solver wrote."""
    games = [game]
    while line:
        games.append(game := game.play(next_decision(game.rules, game.position, line)))
        line = line[len(game.steps[-1]) :]
    return games


def forks_of(ending: Ending) -> list[Fork]:
    """Return a fork for each tap of the ending, or an empty list if the solver cannot settle one of the decisions."""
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
            slip = max(fork.missing, key=partial(family_of(game.rules).appeal, game.position))
            yield best_from(game.play(slip), HIGHEST_TARGET)


def _starts(ending: Ending) -> list[int]:
    """Return the indexes at which a puzzle could start: the rest of the ending is short enough, and is not free."""
    return [game.turns - ending[0].turns for game in _late(ending) if 0 < ending[-1].cost - game.cost <= HIGHEST_TARGET]


def _late(games: list[Game]) -> list[Game]:
    return [game for game in games[-MOST_TAPS - 1 :] if game.position.cards_left <= MOST_CARDS]


def _shuffled(starts: list[int], rng: Random) -> list[int]:
    return rng.sample(starts, len(starts))


def _puzzle(ending: Ending) -> Puzzle | None:
    game, rules = ending[0], ending[0].rules
    if _only_fills_spaces(ending) or not _has_a_choice(ending) or not (forks := forks_of(ending)):
        return None
    if family_of(rules).plays_itself(forks) or not (theme := theme_of(rules, forks)):
        return None
    return Puzzle(rules, game.deal, game.steps, _line(ending), first_rating(rules, forks), (theme,))


def _has_a_choice(ending: Ending) -> bool:
    """Return whether there are several first decisions, and choosing among them takes some thought."""
    game = ending[0]
    if len(game.rules.decisions(game.position)) < FEWEST_CHOICES:
        return False
    first = _fork_at(game, ending[-1])
    return first is not None and len(first.missing) >= len(first.keeping) and not _is_decided_by_cost(first)


def _is_decided_by_cost(fork: Fork) -> bool:
    """Return whether every tap sends a card home, as among fans, and the player can safely take any cheapest one."""
    all_go_home = all(tap[-1].goes_home for tap in fork.keeping + fork.missing)
    return all_go_home and min(map(cost_of, fork.keeping)) < min(map(cost_of, fork.missing))


def _only_fills_spaces(ending: Ending) -> bool:
    """Return whether the line only drops cards into empty piles. Most gardens end that way, so it soon gets dull."""
    paying = [game for game, onward in pairwise(ending) if onward.cost > game.cost]
    position = (paying[0] if len(paying) == 1 else ending[0]).position
    targets = [move.target for move in _line(ending) if not move.goes_home]
    return all(is_pile(target) and not position.pile(target) for target in targets)


def _are_alike(one: Ending, other: Ending) -> bool:
    """Return whether two endings first pay to move the same card, or look alike and both pay to move some card."""
    ours, theirs = _paid_cards(one), _paid_cards(other)
    look_alike = abs(one[0].position.cards_left - other[0].position.cards_left) < FAR_APART
    return ours[0] == theirs[0] or (look_alike and not set(ours).isdisjoint(theirs))


def _line(ending: Ending) -> Line:
    return ending[-1].moves[len(ending[0].moves) :]


def _paid_cards(ending: Ending) -> list[Card]:
    return [move.card for move in _line(ending) if not move.goes_home]
