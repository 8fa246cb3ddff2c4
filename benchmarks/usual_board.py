"""Draws a board the usual way in Pillow: it pastes RGBA sprites, and saves a default RGB PNG."""

from collections.abc import Iterable
from functools import cache
from io import BytesIO
from random import Random

from PIL import Image, ImageDraw, ImageFont

from engine.rules.cards import DECK, RANK_FACES, Card
from render.drawing.shapes import pip
from render.drawing.stencils import Font
from render.parts.theme import FOUR_INKS, PAPER

SIDE, CARD_WIDTH, CARD_HEIGHT = 720, 72, 64
SUPERSAMPLING = 4


def usual_board(seed: int = 0) -> bytes:
    """Draws 104 shuffled cards in 26 fans on a 720×720 board."""
    cards = Random(seed).sample(DECK * 2, 2 * len(DECK))
    places = ((11 + n // 4 % 9 * 78, 152 + n // 36 * 196 + n % 4 * 34) for n in range(len(cards)))
    return paste_and_save(_ground(), zip(map(_sprite, cards), places, strict=True))


def paste_and_save(ground: Image.Image, sprites: Iterable[tuple[Image.Image, tuple[int, int]]]) -> bytes:
    board, file = ground.copy(), BytesIO()
    for sprite, place in sprites:
        board.paste(sprite, place, sprite)
    board.save(file, "PNG")
    return file.getvalue()


@cache
def _ground() -> Image.Image:
    return Image.new("RGB", (SIDE, SIDE), "#17503a")


@cache
def _sprite(card: Card) -> Image.Image:
    scale, ink = SUPERSAMPLING, FOUR_INKS[card.suit]
    sprite = Image.new("RGBA", (CARD_WIDTH * scale, CARD_HEIGHT * scale))
    pen = ImageDraw.Draw(sprite)
    pen.rounded_rectangle((0, 0, sprite.width - 1, sprite.height - 1), 7 * scale, PAPER, "#444444", scale)
    font = ImageFont.truetype(Font.PLAIN.file, 34 * scale)
    pen.text((4 * scale, 29 * scale), RANK_FACES[card.rank - 1], ink, font, anchor="ls")
    for centre, size in ((55 + 17j, 25), (36 + 47j, 22)):
        for part in pip(card.suit, centre * scale, size * scale):
            pen.polygon([(point.real, point.imag) for point in part], ink)
    return sprite.resize((CARD_WIDTH, CARD_HEIGHT), Image.Resampling.LANCZOS)
