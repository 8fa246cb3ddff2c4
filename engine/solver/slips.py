"""Works out what was wrong with a turn, given a better win from the position before it."""

from engine.reasons.explaining import find_reason
from engine.reasons.twins import right_twin
from engine.results.findings import Slip, Solution, Verdict
from engine.rules.game import Game
from engine.rules.moves import Line, cost_of
from engine.rules.plans import next_decision, next_tap
from engine.solver.taps import as_taps, opening_with, rest_after


def win_after_turn(game: Game, turns: int, win: Solution) -> Solution | None:
    """Takes a win from after that many turns. If the player's next turn is part of it, returns the rest of it."""
    rules, position, played = game.rules, game.rewind(turns).position, _decision(game, turns)
    rest = rest_after(rules, position, as_taps(rules, position, win.line), played)
    if rest is None:
        return None
    step, line = game.steps[turns + 1], opening_with(rules, position, played, rest)
    return Solution(Verdict.WINNABLE, line[len(step) :], win.optimal) if line[: len(step)] == step else None


def find_fault(game: Game, turns: int, win: Solution, *, score: int | None, proven: bool) -> Slip:
    """Describes the slip that follows that many turns. `score` is the best total left after it, or None if it lost.

    Many of a win's decisions could come first. This offers the one that best shows how the turn went wrong.
    """
    rules, before = game.rules, game.rewind(turns)
    position, line = before.position, as_taps(rules, before.position, win.line)
    played = _decision(game, turns)
    following = _decision(game, turns + 1) if turns + 1 < game.turns else ()
    safe = rules.safe_moves(position)
    choices = [
        (lead_in, decision, rest)
        for lead_in in dict.fromkeys([(), safe])
        for decision in rules.decisions(position.after(lead_in))
        if not set(decision) <= set(safe) or len(safe) == len(line)
        if (rest := rest_after(rules, position, line, lead_in + decision)) is not None
    ]

    def dullness(choice: tuple[Line, Line, Line]) -> tuple[bool, bool, bool, int]:
        lead_in, decision, _ = choice
        last = decision[-1]
        return last in following[-1:], last.card != played[-1].card, bool(lead_in), line.index(last)

    lead_in, instead, rest = min(choices, key=dullness)
    line = lead_in + opening_with(rules, position.after(lead_in), instead, rest)
    tap = next_tap(rules, position, game.steps[turns + 1])
    is_proven_worse = proven or score is not None
    return Slip(
        turns,
        Solution(Verdict.WINNABLE, line, win.optimal),
        extra_cost=None if score is None else score - before.cost - cost_of(line),
        proven=proven,
        instead=instead,
        lead_in=lead_in,
        came_next=instead[-1] in following[-1:],
        twin=right_twin(position, tap, line),
        needless=tuple(move for move in played if not move.goes_home and move not in line),
        reason=find_reason(rules, position, tap, line, lost=score is None) if is_proven_worse else None,
    )


def _decision(game: Game, turns: int) -> Line:
    """Returns what the player chose after that many turns, without its autoplay."""
    return next_decision(game.rules, game.rewind(turns).position, game.steps[turns + 1])
