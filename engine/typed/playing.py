"""Playing typed moves."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from engine.errors import AmbiguousMove, IllegalMove, Refusal
from engine.rules.base import Rules
from engine.rules.cards import Card
from engine.rules.game import Game
from engine.rules.moves import Line, Move, is_pile
from engine.rules.position import Position
from engine.typed.objections import objection, typeable
from engine.typed.requests import MoveRequest, read_wishes
from language import one_of, tr


def read_moves(rules: Rules, position: Position, text: str) -> Line:
    """Exactly the moves that the text describes, or a Refusal that says what is wrong with it."""
    wishes, line = read_wishes(text), Line()
    for index, wish in enumerate(wishes):
        with _numbering(index, wishes):
            decision = _resolve(rules, position, wish)
        line, position = line + decision, position.after(decision)
    return line


def play_typed(game: Game, text: str, *, autoplay: bool) -> Game:
    """The game after the turns that tapping these moves would make, or a Refusal.

    The text may name, once each, the moves that autoplay makes along the way.
    """
    wishes, automatic, index = read_wishes(text), _Automatic(game), 0
    turns = game.turns
    while index < len(wishes):
        if automatic.claim(game.position, wishes[index]):
            index += 1
            continue
        with _numbering(index, wishes):
            decision, used = _next_turn(game.rules, game.position, wishes[index:])
        game = game.play(decision, autoplay=autoplay)
        automatic.note(game.steps[-1][len(decision) :])
        index += used
    if game.turns == turns:
        raise IllegalMove(tr("Those cards are home already."))
    return game


class _Automatic:
    """The moves that autoplay has made, and that the text has not named yet."""

    def __init__(self, game: Game) -> None:
        # A whole line pasted into a fresh game names, in full, what played itself on the deal.
        self._opening = [] if game.turns else [MoveRequest(*move) for move in game.steps[0]]
        self._unnamed: list[Move] = []
        self._sources: defaultdict[Card, set[int]] = defaultdict(set)

    def note(self, moves: Line) -> None:
        self._unnamed += moves
        for move in moves:
            self._sources[move.card].add(move.source)

    def claim(self, position: Position, wish: MoveRequest) -> bool:
        """Whether the wish names one of them. If both copies of a card went home, it may have them either way round."""
        if wish in self._opening:
            self._opening.remove(wish)
            return True
        for move in self._unnamed:
            if any(wish.fits(position, (move._replace(source=source),)) for source in self._sources[move.card]):
                self._unnamed.remove(move)
                return True
        return False


def _next_turn(rules: Rules, position: Position, wishes: Sequence[MoveRequest]) -> tuple[Line, int]:
    """What one tap would do, and how many of the wishes that takes: a dig may be written out move by move."""
    first, decisions = _resolve(rules, position, wishes[0]), rules.decisions(position)
    if first not in decisions:
        for decision in sorted(decisions, key=len, reverse=True):
            if decision[:1] == first and _spell_out(rules, position, wishes, decision):
                return decision, len(decision)
    return first, 1


def _spell_out(rules: Rules, position: Position, wishes: Sequence[MoveRequest], decision: Line) -> bool:
    return len(decision) <= len(wishes) and all(
        _matches(rules, position.after(decision[:index]), wishes[index]) == [(move,)]
        for index, move in enumerate(decision)
    )


def _matches(rules: Rules, position: Position, wish: MoveRequest) -> list[Line]:
    """The legal moves that fit, counting empty piles as one, or else the longer taps that do."""
    if wish.through:
        sweeps = rules.sweeps(position)
        starts = [sweep[:length] for sweep in sweeps for length in range(2, len(sweep))]
        whole, cut_short = ([line for line in lines if wish.fits(position, line)] for lines in (sweeps, starts))
        return whole or cut_short
    distinct: dict[object, Line] = {}
    for move in rules.legal_moves(position):
        if wish.fits(position, (move,)):
            to_empty_pile = is_pile(move.target) and not position.pile(move.target)
            distinct.setdefault((move.card, move.source, None if to_empty_pile else move.target), (move,))
    return list(distinct.values()) or [line for line in rules.decisions(position) if wish.fits(position, line)]


def _resolve(rules: Rules, position: Position, wish: MoveRequest) -> Line:
    match _matches(rules, position, wish):
        case [] if wish.through:
            raise IllegalMove(
                tr(
                    "{first} through {last} cannot go home in one turn. Send them one by one.",
                    first=wish.card,
                    last=wish.through,
                )
            )
        case []:
            raise IllegalMove(objection(rules, position, wish))
        case [decision]:
            return decision
        case _ if wish.through:
            raise AmbiguousMove(
                tr("That can be played in more than one way. Say where {card} is, and up or down.", card=wish.card)
            )
        case decisions:
            options = one_of(map(typeable, decisions))
            raise AmbiguousMove(tr("That can be played in more than one way. Type {options}.", options=options))


@contextmanager
def _numbering(index: int, wishes: list[MoveRequest]) -> Iterator[None]:
    """Say which of several moves a refusal is about."""
    try:
        yield
    except Refusal as refusal:
        if len(wishes) == 1:
            raise
        numbered = tr("Move {number} of {total}: {refusal}", number=index + 1, total=len(wishes), refusal=refusal)
        raise type(refusal)(numbered) from None
