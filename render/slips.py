"""Puts a review's finding into words: what a move did, why, and what would have been better."""

from engine.results.findings import Slip
from engine.rules.base import Rules
from engine.rules.game import Game
from engine.rules.plans import next_tap
from language import plural, tr
from render import reasons, text


def finding(game: Game, slip: Slip, *, aloud: bool) -> str:
    """With `aloud`, every move is written out in words. Otherwise every move is written as on the buttons."""
    write, before = text.spoken if aloud else text.label, game.rewind(slip.turns).position
    played = write(game.rules, before, next_tap(game.rules, before, game.steps[slip.turns + 1]))
    better = write(game.rules, before.after(slip.lead_in), slip.instead)
    why = [reasons.why(game.rules, slip.reason)] if slip.reason else []
    total = game.rewind(slip.turns).cost + slip.better.cost
    return " ".join(
        [_effect(slip, game.move_number(slip.turns), played), *why, _remedy(game.rules, slip, better, total)]
    )


def _effect(slip: Slip, number: int, move: str) -> str:
    if slip.extra_cost is None and slip.proven:
        # Note: In a review, {move} always follows the verb "play". It is in symbols, such as 7♥→8♠, or in words, such
        # as "the 7 of hearts from pile 3 onto the 8 of spades".
        return tr("Move {number}: playing **{move}** lost the game.", number=number, move=move)
    if slip.extra_cost is None:
        return tr("Move {number}: I found no win once you played **{move}**.", number=number, move=move)
    if slip.proven:
        return plural(
            "Move {number}: playing **{move}** wasted {count} move.",
            "Move {number}: playing **{move}** wasted {count} moves.",
            slip.extra_cost,
            number=number,
            move=move,
        )
    return plural(
        "Move {number}: playing **{move}** wasted about {count} move.",
        "Move {number}: playing **{move}** wasted about {count} moves.",
        slip.extra_cost,
        number=number,
        move=move,
    )


def _remedy(rules: Rules, slip: Slip, move: str, total: int) -> str:
    if slip.later_twin:
        # Note: {card} is such as "the 7♥ from fan 3". Here and below, {count} is the moves of the whole game.
        return plural(
            "Play **{move}**, and later use {card} instead of its twin. You can then win in {count} move in all.",
            "Play **{move}**, and later use {card} instead of its twin. You can then win in {count} moves in all.",
            total,
            move=move,
            card=reasons.name(rules, slip.later_twin),
        )
    if not slip.marked:
        return plural(
            "Skip that move, and you can win in {count} move in all.",
            "Skip that move, and you can win in {count} moves in all.",
            total,
        )
    if slip.lead_in:
        return plural(
            "Send the safe cards home and play **{move}**, and you can win in {count} move in all.",
            "Send the safe cards home and play **{move}**, and you can win in {count} moves in all.",
            total,
            move=move,
        )
    if slip.came_next:
        return plural(
            "Play **{move}** first, and you can win in {count} move in all.",
            "Play **{move}** first, and you can win in {count} moves in all.",
            total,
            move=move,
        )
    return plural(
        "Play **{move}** instead, and you can win in {count} move in all.",
        "Play **{move}** instead, and you can win in {count} moves in all.",
        total,
        move=move,
    )
