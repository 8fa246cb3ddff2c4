"""Rewriting a winning line, at no greater cost."""

from engine.errors import IllegalMove
from engine.rules.base import Rules
from engine.rules.moves import Line
from engine.rules.position import Position
from engine.solver.families import family_of


def as_taps(rules: Rules, position: Position, win: Line) -> Line:
    """Rewrite a win as the position's safe moves and then decisions, each followed by its autoplay."""
    return family_of(rules).as_taps(position, win)


def rest_after(rules: Rules, position: Position, win: Line, first: Line) -> Line | None:
    """Return what is left of a win once the moves `first` are made early, or None if it then no longer wins."""
    if win[: len(first)] == first:
        return win[len(first) :]
    rest = list(win)
    try:
        for move in first:
            rest.remove(move)
    except ValueError:
        return None
    return tuple(rest) if wins_from(rules, position, (*first, *rest)) else None


def wins_from(rules: Rules, position: Position, line: Line) -> bool:
    try:
        return not rules.replay(position, line).cards_left
    except IllegalMove:
        return False


def opening_with(rules: Rules, position: Position, decision: Line, rest: Line) -> Line:
    """Join a decision and the rest of its win into one line of taps."""
    position = position.after(decision)
    followers = rules.autoplay(position)
    return decision + (as_taps(rules, position, rest) if position.after(followers).cards_left else followers)
