"""Following a winning line one tap at a time."""

from engine.rules.base import Rules
from engine.rules.game import Game
from engine.rules.moves import Line
from engine.rules.position import Position


def rest_of(plan: Line, game: Game) -> Line:
    """What is left of a line from the deal, if the game has kept to it."""
    moves = game.moves
    return plan[len(moves) :] if plan[: len(moves)] == moves else ()


def next_decision(rules: Rules, position: Position, line: Line) -> Line:
    return _longest_start(line, rules.decisions(position))


def next_tap(rules: Rules, position: Position, line: Line) -> Line:
    """The next decision, or the sweep that it begins if the line makes all of that, and autoplay would not."""
    sweeps = [sweep for sweep in rules.sweeps(position) if not rules.is_automatic(position, sweep)]
    return _longest_start(line, rules.decisions(position) + sweeps)


def as_steps(rules: Rules, deal: int, line: Line) -> list[Line]:
    """A line from the deal, cut into the decisions that make it up."""
    position, steps = rules.deal(deal), []
    while line:
        steps.append(step := next_decision(rules, position, line))
        position, line = position.after(step), line[len(step) :]
    return steps


def _longest_start(line: Line, taps: list[Line]) -> Line:
    return max((tap for tap in taps if line[: len(tap)] == tap), key=len, default=line[:1])
