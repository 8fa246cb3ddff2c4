"""The picture of a position."""

from itertools import product

from engine.cards import DECK, KING, SUITS, Card
from engine.catalogue import GAMES
from engine.moves import UP
from render.canvas import Canvas
from render.cards import card_sprite
from render.layouts import LAYOUTS
from render.marks import mark_hint, mark_last, prepare_marks
from render.scene import Scene
from render.table import Table
from render.theme import PAPER, inks
from render.victory import paint_victory, stage


def draw_board(scene: Scene) -> bytes:
    """The scene as a PNG."""
    return paint_board(scene).png()


def paint_board(scene: Scene) -> Canvas:
    return paint_table(scene) if scene.position.cards_left else paint_victory(scene)


def paint_table(scene: Scene) -> Canvas:
    table = Table(scene)
    canvas = table.layout.backdrop(scene.rules, scene.position, table.places)
    _write_score(canvas, table, scene)
    _lay_cards(canvas, table, scene)
    mark_last(canvas, table, scene.last)
    if scene.hint:
        mark_hint(canvas, table, scene.hint)
    return canvas


def warm_up() -> None:
    """Paint the sprites and scenery of every game now, so that no tap has to."""
    for layout in LAYOUTS.values():
        for four_colours, card in product((False, True), DECK):
            ink = inks(four_colours)[card.suit]
            for face, gold, on_card in product(layout.faces, (False, True), (False, True)):
                card_sprite(face, card, ink, gold, on_card)
            for face, gold in product((layout.reserve_face, *layout.home_faces.values()), (False, True)):
                card_sprite(face, card, ink, gold, False)
        prepare_marks(layout)
    for rules in GAMES.values():
        stage(rules, False)
        stage(rules, True)
        # Every stage of the scenery and, in passing, the usual scores.
        opening = rules.deal(1)
        for number in range(3 * KING):
            cleared = (((),) * number + opening.piles[number:])[: len(opening.piles)]
            position = opening._replace(piles=cleared, up=(number // 3,) * len(SUITS))
            paint_table(Scene(rules, position, cost=number, par=number + 3 * KING))


def _write_score(canvas: Canvas, table: Table, scene: Scene) -> None:
    layout = table.layout
    for number, at in ((scene.cost, layout.score_at), (scene.par, layout.par_at)):
        canvas.write(PAPER, "–" if number is None else str(number), at.real, at.imag, 23, align=0)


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
