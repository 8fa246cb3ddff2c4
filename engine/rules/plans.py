"""Cuts a winning line into the taps that a player would make."""

from engine.rules.base import Rules
from engine.rules.game import Game
from engine.rules.moves import Line
from engine.rules.position import Position


def rest_of(plan: Line, game: Game) -> Line:
    """Returns the rest of a line that starts at the deal, or nothing if the game has left that line."""
    moves = game.moves
    return plan[len(moves) :] if plan[: len(moves)] == moves else ()


def next_decision(rules: Rules, position: Position, line: Line) -> Line:
    return _longest_start(line, rules.decisions(position))


def next_tap(rules: Rules, position: Position, line: Line) -> Line:
    """Returns the line's first decision. If that begins a sweep that autoplay would not finish, returns the sweep."""
    sweeps = [sweep for sweep in rules.sweeps(position) if not rules.is_automatic(position, sweep)]
    return _longest_start(line, rules.decisions(position) + sweeps)


def as_steps(rules: Rules, deal: int, line: Line) -> list[Line]:
    """Cuts a line that starts at the deal into the decisions that make it up."""
    position, steps = rules.deal(deal), []
    while line:
        steps.append(step := next_decision(rules, position, line))
        position, line = position.after(step), line[len(step) :]
    return steps


def _longest_start(line: Line, taps: list[Line]) -> Line:
    return max((tap for tap in taps if line[: len(tap)] == tap), key=len, default=line[:1])
