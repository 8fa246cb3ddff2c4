"""Draws a whole game as an animated GIF."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, pairwise

import numpy as np

from engine.results.findings import Par
from engine.rules.base import Rules
from engine.rules.moves import RESERVE, Line, cost_of
from engine.rules.seats import seats_after
from language import Language, current, speaking, tr
from render.board import paint_board, paint_position
from render.drawing.canvas import Canvas
from render.drawing.gif import Frame, encode_gif
from render.families import layout_of
from render.parts.layout import Stack
from render.parts.marks import ring
from render.parts.placement import Placement
from render.scene import Scene

# These limits keep a GIF under about 4 MB. A gliding card takes four frames, so a long game gives up gliding first.
MOST_GLIDING, MOST_SHOWN = 180, 400  # these count every card that moves, home or not
SAMPLES = 150  # a still longer game shows this many positions, evenly spaced
GLIDE = 0.2, 0.55, 0.85  # how far along a moving card is in each of its frames
OPENING_MS, GLIDE_MS, PAID_MS, CHOSEN_MS, AUTOMATIC_MS, ENDING_MS = 1500, 40, 550, 250, 40, 5000


@dataclass(frozen=True)
class Replay:
    """Describes a game to animate. It can be sent to another process to run there."""

    rules: Rules
    deal: int
    steps: Sequence[Line]
    par: Par | None
    four_colours: bool = False
    is_praised: bool = True
    language: Language = field(default_factory=current)  # the words in its frames are in this language

    @property
    def description(self) -> str:
        facts = {"game": self.rules.name, "moves": cost_of(self._moves)}
        if self._skips:
            return tr("An animation of a game of {game}, with some moves skipped. Moves: {moves}.", **facts)
        return tr("An animation of a game of {game}, move by move. Moves: {moves}.", **facts)

    @property
    def note(self) -> str:
        """Warns the viewer if the replay leaves moves out."""
        return tr("This game is long, so the replay skips some moves.") if self._skips else ""

    def run(self, interrupted: Callable[[], bool]) -> bytes:
        """Returns the GIF. If it is interrupted, the replay jumps to the last position."""
        with speaking(self.language):
            return encode_gif(self._frames(interrupted))

    @property
    def _moves(self) -> Line:
        return tuple(chain.from_iterable(self.steps))

    @property
    def _skips(self) -> bool:
        return len(self._moves) > MOST_SHOWN

    def _frames(self, interrupted: Callable[[], bool]) -> Iterator[Frame]:
        moves = self._moves
        chosen = [number > 0 and index == 0 for number, step in enumerate(self.steps) for index in range(len(step))]
        stops = np.linspace(0, len(moves), (SAMPLES if self._skips else len(moves)) + 1).round().astype(int).tolist()
        scene = Scene(self.rules, self.rules.deal(self.deal), par=self.par, four_colours=self.four_colours)
        scene = scene.seated(self.deal, ())
        pause = OPENING_MS
        for start, end in pairwise(stops):
            before, line = scene, moves[start:end]
            scene = replace(scene, position=scene.position.after(line), cost=scene.cost + cost_of(line), last=line[-1:])
            earlier = seats_after(before.seats, line[:-1])
            scene = replace(scene, seats=seats_after(earlier, scene.last), earlier_seats=earlier)
            if interrupted():
                continue
            yield paint_board(before), pause
            if len(moves) <= MOST_GLIDING:
                yield from ((canvas, GLIDE_MS) for canvas in _glide(before, scene))
                pause = PAID_MS if cost_of(line) else CHOSEN_MS if chosen[start] else AUTOMATIC_MS
            else:
                pause = CHOSEN_MS
        yield paint_board(replace(scene, is_praised=self.is_praised)), ENDING_MS


def _glide(before: Scene, after: Scene) -> Iterator[Canvas]:
    """Yields the frames between two scenes that are one move apart, with the moving card in the air."""
    ((card, source, target),) = after.last
    layout = layout_of(before.rules)
    start, end = Placement(before, layout).find(card, source), Placement(after, layout).find(card, target)
    assert start and end
    old, new = before.position, after.position
    # The card has left its source, and has not yet reached its target.
    lifted = old._replace(
        piles=tuple(map(min, old.piles, new.piles)), reserve=new.reserve if source == RESERVE else old.reserve
    )
    seats = after.seats if source == RESERVE else before.seats
    still = paint_position(replace(before, position=lifted, last=after.last, seats=seats, earlier_seats=before.seats))
    covered, top = layout.measures.faces.loose
    run = old.pile(source)[len(new.pile(source)) :] if source != RESERVE else (card,)
    for share in GLIDE:
        canvas = still.copy()
        x, y = round(start.x + share * (end.x - start.x)), round(start.y + share * (end.y - start.y))
        flying = Stack(x, y, covered.height, covered, top)
        flying.lay_over(canvas, run, (), before.four_colours)
        ring(canvas, layout.theme, flying.span(0, len(run) - 1, len(run)))
        yield canvas
