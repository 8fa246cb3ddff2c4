"""Following a winning line one tap at a time."""

from engine.game import Game
from engine.moves import Line
from engine.position import Position
from engine.rules import Rules


def rest_of(plan: Line, game: Game) -> Line:
    """What is left of a line from the deal, if the game has kept to it."""
    moves = game.moves
    return plan[len(moves) :] if plan[: len(moves)] == moves else ()


def next_decision(rules: Rules, position: Position, line: Line) -> Line:
    starts = [decision for decision in rules.decisions(position) if line[: len(decision)] == decision]
    return max(starts, key=len, default=line[:1])


def as_steps(rules: Rules, deal: int, line: Line) -> list[Line]:
    """A line from the deal, cut into the decisions that make it up."""
    position, steps = rules.deal(deal), []
    while line:
        steps.append(step := next_decision(rules, position, line))
        position, line = position.after(step), line[len(step) :]
    return steps
