"""The picture of a position."""

from itertools import product

from engine.cards import DECK, KING, SUITS, Card
from engine.catalogue import GAMES
from engine.moves import UP
from render.canvas import Canvas
from render.cards import card_sprite
from render.layouts import LAYOUTS
from render.marks import mark_hint, mark_last
from render.scene import Scene
from render.table import Table
from render.theme import PAPER, inks
from render.victory import paint_victory, stage


def draw_board(scene: Scene) -> bytes:
    """The scene as a PNG."""
    return paint_board(scene).png()


def paint_board(scene: Scene) -> Canvas:
    if not scene.position.cards_left:
        return paint_victory(scene)
    table = Table(scene)
    canvas = table.layout.backdrop(scene.rules, scene.position)
    _write_score(canvas, table, scene)
    _lay_cards(canvas, table, scene)
    mark_last(canvas, table, scene.last)
    if scene.hint:
        mark_hint(canvas, table, scene.hint)
    return canvas


def warm_up() -> None:
    """Paint the sprites and scenery of every game now, so that no tap has to."""
    for layout, four_colours, card in product(LAYOUTS.values(), (False, True), DECK):
        ink = inks(four_colours)[card.suit]
        for face, gold, on_card in product((*layout.faces, layout.reserve_face), (False, True), (False, True)):
            card_sprite(face, card, ink, gold, on_card)
        for face in layout.home_faces.values():
            card_sprite(face, card, ink, False, False)
    for rules in GAMES.values():
        stage(rules, False)
        stage(rules, True)
        opening = rules.deal(1)
        for rank in range(KING):
            paint_board(Scene(rules, opening._replace(up=(rank,) * len(SUITS)), cost=rank, par=rank + KING))


def _write_score(canvas: Canvas, table: Table, scene: Scene) -> None:
    layout = table.layout
    for word, number, at in (("Score", scene.cost, layout.score_at), ("Par", scene.par, layout.par_at)):
        if number is not None:
            canvas.write(layout.theme.label, word, at.real - 6, at.imag + 5, 18, align=1)
            canvas.write(PAPER, str(number), at.real + 2, at.imag, 23, align=0)


def _lay_cards(canvas: Canvas, table: Table, scene: Scene) -> None:
    layout, position, ink = table.layout, scene.position, inks(scene.four_colours)
    gold = {card for card, _ in scene.rules.wanted(position)}
    for pile, (x, y, step, covered, top) in zip(position.piles, table.stacks.values(), strict=True):
        for depth, card in enumerate(pile):
            face = covered if depth < len(pile) - 1 else top
            sprite = card_sprite(face, card, ink[card.suit], card in gold, depth > 0)
            if face is top and y + face.height > layout.scenery_top:
                canvas.overlay(sprite, x, y, layout.theme.table)
            else:
                canvas.paste(sprite, x, y)
            y += step
    for card, box in table.reserve:
        canvas.paste(card_sprite(layout.reserve_face, card, ink[card.suit], card in gold, False), box.x, box.y)
    for (foundation, face), suit in product(layout.home_faces.items(), SUITS):
        if count := (position.up if foundation == UP else position.down)[suit]:
            card, box = Card(count if foundation == UP else KING + 1 - count, suit), layout.home(suit, foundation)
            canvas.paste(card_sprite(face, card, ink[suit], False, False), box.x, box.y)
