"""Plays typed moves, or refuses them all."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from engine.errors import AmbiguousMove, IllegalMove, Refusal, UnreadableMove
from engine.rules.base import Rules
from engine.rules.cards import Card
from engine.rules.game import Game
from engine.rules.moves import Line, Move, is_pile
from engine.rules.position import Position
from engine.rules.seats import seats_of
from engine.typed.notation import EXAMPLES, Notation, if_a_card_was_meant, read_notation, without_cell_letters
from engine.typed.objections import objection, typeable
from engine.typed.requests import MoveRequest, read_requests
from engine.typed.tokens import ANY_EMPTY_PLACE
from engine.typed.undoing import undo_or_redo
from language import tr


def read_moves(rules: Rules, position: Position, text: str) -> Line:
    """Returns exactly the moves that the text describes, or raises a Refusal that says what is wrong with it."""
    requests, notation, line = _read(rules, text), Notation(rules, position.reserve), Line()
    for index, request in enumerate(requests):
        with _numbering(index, requests):
            decision = _resolve(rules, position, notation.with_card(position, request))
        line, position = line + decision, position.after(decision)
    return line


def play_typed(game: Game, text: str, *, autoplay: bool) -> Game:
    """Plays the typed moves as the turns that tapping them would make, or raises a Refusal.

    The text may name, once each, the moves that autoplay makes along the way.
    """
    requests, automatic, index = _read(game.rules, text), _Automatic(game), 0
    turns, notation = game.turns, Notation(game.rules, seats_of(game))
    while index < len(requests):
        with _numbering(index, requests):
            request = notation.with_card(game.position, requests[index])
            if automatic.claim(game.position, request):
                index += 1
                continue
            decision, used = _next_turn(game.rules, game.position, [request, *requests[index + 1 :]])
        game = game.play(decision, autoplay=autoplay)
        automatic.note(game.steps[-1][len(decision) :])
        index += used
    if game.turns == turns:
        raise IllegalMove(tr("Those cards are home already."))
    return game


def _read(rules: Rules, text: str) -> list[MoveRequest]:
    try:
        return read_notation(rules, text) or read_requests(without_cell_letters(rules, text))
    except UnreadableMove as refusal:
        if word := next(filter(undo_or_redo, re.findall(r"(?:^|[,;])\s*(\w+)", text)), None):
            # Note: {word} is the player's own word for undo or redo, which they typed along with something else.
            raise UnreadableMove(tr("Type `{word}` by itself.", word=word)) from None
        if rules.cell_letters:
            raise UnreadableMove(f"{refusal} {EXAMPLES}") from None
        raise


class _Automatic:
    """The moves that autoplay has made, and that the text has not named yet."""

    def __init__(self, game: Game) -> None:
        # A whole line pasted into a fresh game names, in full, what played itself on the deal. A puzzle has had no
        # turn either, but its first step is its whole history, which nobody types again.
        is_fresh = not game.turns and game.steps == Game.start(game.rules, game.deal).steps
        self._opening = [MoveRequest(*move) for move in game.steps[0]] if is_fresh else []
        self._unnamed: list[Move] = []
        self._sources: defaultdict[Card, set[int]] = defaultdict(set)

    def note(self, moves: Line) -> None:
        self._unnamed += moves
        for move in moves:
            self._sources[move.card].add(move.source)

    def claim(self, position: Position, request: MoveRequest) -> bool:
        """Ticks off the automatic move that a request names, if any. Twins that both went home may be mixed up."""
        if request in self._opening:
            self._opening.remove(request)
            return True
        for move in self._unnamed:
            if any(request.fits(position, (move._replace(source=source),)) for source in self._sources[move.card]):
                self._unnamed.remove(move)
                return True
        return False


def _next_turn(rules: Rules, position: Position, requests: Sequence[MoveRequest]) -> tuple[Line, int]:
    """Returns the next tap, and how many requests it uses up, since a dig may be written out move by move."""
    first, decisions = _resolve(rules, position, requests[0]), rules.decisions(position)
    if first not in decisions:
        for decision in sorted(decisions, key=len, reverse=True):
            if decision[:1] == first and _spell_out(rules, position, requests, decision):
                return decision, len(decision)
    return first, 1


def _spell_out(rules: Rules, position: Position, requests: Sequence[MoveRequest], decision: Line) -> bool:
    return len(decision) <= len(requests) and all(
        _matches(rules, position.after(decision[:index]), requests[index]) == [(move,)]
        for index, move in enumerate(decision)
    )


def _matches(rules: Rules, position: Position, request: MoveRequest) -> list[Line]:
    """Lists the legal moves that fit a request, counting empty piles as one. If none does, it tries longer taps."""
    if request.through:
        sweeps = rules.sweeps(position)
        starts = [sweep[:length] for sweep in sweeps for length in range(2, len(sweep))]
        whole, cut_short = ([line for line in lines if request.fits(position, line)] for lines in (sweeps, starts))
        return whole or cut_short
    distinct: dict[object, Line] = {}
    for move in rules.legal_moves(position):
        if request.fits(position, (move,)):
            to_empty_pile = is_pile(move.target) and not position.pile(move.target)
            distinct.setdefault((move.card, move.source, None if to_empty_pile else move.target), (move,))
    return list(distinct.values()) or [line for line in rules.decisions(position) if request.fits(position, line)]


def _resolve(rules: Rules, position: Position, request: MoveRequest) -> Line:
    if request.target == ANY_EMPTY_PLACE:
        if (place := rules.empty_place(position)) is None:
            raise IllegalMove(rules.place_objections.none_empty())
        request = replace(request, target=place)
    match _matches(rules, position, request):
        case [] if request.through:
            raise IllegalMove(
                tr(
                    "{first} through {last} cannot go home all at once. Send them one by one.",
                    first=request.card,
                    last=request.through,
                )
            )
        case []:
            raise IllegalMove(objection(rules, position, request))
        case [decision]:
            return decision
        case _ if request.through:
            raise AmbiguousMove(
                tr("That can be played in more than one way. Say where {card} is, and up or down.", card=request.card)
            )
        case decisions:
            options = typeable(rules, position, decisions)
            raise AmbiguousMove(tr("That can be played in more than one way. Type {options}.", options=options))


@contextmanager
def _numbering(index: int, requests: list[MoveRequest]) -> Iterator[None]:
    """Adds to a refusal which of several typed moves it is about."""
    try:
        yield
    except Refusal as refusal:
        why = " ".join(filter(None, [str(refusal), if_a_card_was_meant(requests[index])]))
        if len(requests) > 1:
            why = tr("Move {number} of {total}: {refusal}", number=index + 1, total=len(requests), refusal=why)
        raise type(refusal)(why) from None
