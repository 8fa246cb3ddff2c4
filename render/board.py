"""Draws the picture of a position."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache, lru_cache
from itertools import chain, product

from engine.results.findings import Par
from engine.rules.base import Rules
from engine.rules.cards import KING, SUITS, Card
from engine.rules.catalogue import GAMES
from engine.rules.moves import UP
from language import per_language
from render.drawing.canvas import Canvas
from render.drawing.palette import Pixels
from render.drawing.stencils import lettering
from render.families import family_of, layout_for, layout_of
from render.parts.layout import Layout
from render.parts.marks import mark_hint, mark_last, mark_named, prepare_marks
from render.parts.placement import Placement
from render.parts.sprites import card_sprite
from render.parts.theme import PAPER, Style
from render.parts.victory import paint_victory
from render.scene import Scene
from render.wording import Grade

FIGURE_CAP = 23


def draw_board(scene: Scene) -> bytes:
    """Returns the scene as a PNG."""
    if scene.no_undo and scene.position.cards_left:  # only a win shows this, so both scenes can share a picture
        scene = replace(scene, no_undo=False)
    return _png(scene)


@per_language(512)  # Undo, the menu and everyone on a daily ask for the same pictures again. These take 20 MB.
def _png(scene: Scene) -> bytes:
    return paint_board(scene).png()


def paint_board(scene: Scene) -> Canvas:
    if scene.position.cards_left:
        return paint_position(scene)
    return paint_victory(scene, family_of(scene.rules), layout_of(scene.rules))


def paint_position(scene: Scene) -> Canvas:
    placement = Placement(scene, layout_for(scene))
    canvas = placement.layout.backdrop(scene.position, placement.places)
    _write_moves_and_par(canvas, placement, scene)
    _lay_cards(canvas, placement, scene)
    mark_last(canvas, placement, scene.last)
    if scene.hint:
        mark_hint(canvas, placement, scene.hint)
    mark_named(canvas, placement, scene.named)
    return canvas


def warm_up(games: Iterable[Rules] = GAMES.values()) -> None:
    """Paints the sprites and scenery of every game now, so that no tap has to."""
    for rules in games:
        _prepare_game(rules)


@cache
def _prepare_game(rules: Rules) -> None:
    layout = layout_of(rules)
    _prepare_cards(layout)
    prepare_marks(layout)
    # These boards pass through every stage of the scenery, and show the usual numbers of moves.
    opening, boards = rules.deal(1), 3 * rules.top_rank
    for number in range(boards):
        cleared = (((),) * number + opening.piles[number:])[: rules.pile_count]
        position = opening._replace(piles=cleared, up=(number // 3,) * len(SUITS))
        paint_position(Scene(rules, position, cost=number, par=Par(number + boards, is_proven=True)))
    won = opening._replace(piles=(), reserve=())
    for cost in range(len(Grade)):  # against a par of 0, each of these wins has a different grade
        paint_board(Scene(rules, won, cost, par=Par(0, is_proven=True), no_undo=True))


def _prepare_cards(layout: Layout) -> None:
    faces = layout.measures.faces
    for four_colours, card, gold in product((False, True), set(layout.rules.pack), (False, True)):
        ink = layout.theme.deck(four_colours).inks[card.suit]
        for face, on_card in product(chain(*faces.piles), (False, True)):
            card_sprite(face, card, ink, gold, on_card)
        card_sprite(faces.reserve, card, ink, gold, False)
        for face in faces.homes.values():
            card_sprite(face, card, ink, False, False)


def _write_moves_and_par(canvas: Canvas, placement: Placement, scene: Scene) -> None:
    theme, measures = placement.layout.theme, placement.layout.measures
    for digits, at in ((str(scene.cost), measures.moves_at), (str(scene.par or "–"), measures.par_at)):
        canvas.paste(_figure(theme, digits, measures.figure_room), int(at.real), int(at.imag) - 1)


@lru_cache(maxsize=512)
def _figure(theme: Style, digits: str, room: int) -> Pixels:
    """The sprite is no wider than the number, so that it can be pasted beside a word."""
    canvas = Canvas.blank(theme.palette, lettering(digits, FIGURE_CAP, room=room).width, FIGURE_CAP + 2, theme.well)
    canvas.write(PAPER, digits, 0, 1, FIGURE_CAP, align=0, room=room)
    return canvas.pixels


def _lay_cards(canvas: Canvas, placement: Placement, scene: Scene) -> None:
    layout, position = placement.layout, scene.position
    faces, ink = layout.measures.faces, layout.theme.deck(scene.four_colours).inks
    gold = {card for card, _ in scene.rules.wanted(position)}
    for number, (x, y, pitch, covered, top) in placement.stacks.items():
        if not (pile := position.piles[number - 1]):
            continue
        column, last = canvas.pixels[:, x : x + top.width], pile[-1]
        for depth, card in enumerate(pile[:-1]):
            column[y : y + covered.height] = card_sprite(covered, card, ink[card.suit], card in gold, depth > 0)
            y += pitch
        sprite = card_sprite(top, last, ink[last.suit], last in gold, len(pile) > 1)
        if y + top.height > layout.scenery_top:
            canvas.overlay(sprite, x, y, layout.theme.ground)
        else:
            column[y : y + top.height] = sprite
    for card, box in placement.reserve:
        canvas.paste(card_sprite(faces.reserve, card, ink[card.suit], card in gold, False), box.x, box.y)
    for (foundation, suit), box in layout.homes.items():
        if count := (position.up if foundation == UP else position.down)[suit]:
            card = Card(count if foundation == UP else KING + 1 - count, suit)
            canvas.paste(card_sprite(faces.homes[foundation], card, ink[suit], False, False), box.x, box.y)
