"""The layout of Wildflower and Flower Garden. The reserve stands aside, so that a pile has the board's whole height."""

from functools import cache

from engine.cards import DECK, SUITS, Card
from engine.garden import PILES, RESERVE_CARDS, Garden
from engine.moves import UP
from engine.position import Position
from engine.rules import Rules
from render import meadow
from render.canvas import Box, Canvas
from render.cards import Face, pip_stencil
from render.layout import TRACE_HEIGHT, WIDTH, Layout, Panel, Podium, Stack
from render.meadow import THEME
from render.palette import Colour
from render.shapes import CROWN, LEAF, turn
from render.stencils import Stencil, fill

HEIGHT = 620
CARD_WIDTH, PITCH = 68, 73
PILES_LEFT, PILES_TOP, PILES_HEIGHT = 7, 136, 480
TRAY = Box(447, 104, 149, 512)
JACK = 11


def _garland(canvas: Canvas, card: Card, ink: Colour) -> None:
    """A large pip between two sprigs, crowned on a court card."""
    canvas.paint(THEME.trim, _sprigs(), CARD_WIDTH // 2, 88)
    if card.rank >= JACK:
        canvas.paint(meadow.AMBER, _crown(), CARD_WIDTH // 2, 45)
        canvas.paint(ink, pip_stencil(card.suit, 26), 21, 55)
    else:
        canvas.paint(ink, pip_stencil(card.suit, 34), 17, 44)


@cache
def _sprigs() -> Stencil:
    leaves = [at + LEAF * 14 * turn(angle) for at, angle in ((2, 84), (12 - 3j, 70), (20 - 9j, 42), (24 - 19j, 14))]
    return fill(*leaves, *(-leaf.conj() for leaf in leaves))


@cache
def _crown() -> Stencil:
    return fill(CROWN * 14)


def _seedling(canvas: Canvas, card: Card, ink: Colour) -> None:
    canvas.paint(THEME.trim, _seed_leaves(), CARD_WIDTH // 2, 47)


@cache
def _seed_leaves() -> Stencil:
    return fill(*(LEAF * size * turn(angle) for size, angle in ((15, -74), (11, 0), (15, 74))))


COVERED = Face(THEME, CARD_WIDTH, 37, cap=25, top=6, covered=True)
WHOLE = Face(THEME, CARD_WIDTH, 96, cap=25, top=6, art=_garland)
SQUEEZED = Face(THEME, CARD_WIDTH, 31, cap=20, top=3, covered=True)
SHORT = Face(THEME, CARD_WIDTH, 38, cap=25, top=6)
TILE = Face(THEME, CARD_WIDTH, 54, cap=25, top=6, art=_seedling)


class GardenLayout(Layout):
    theme = THEME
    faces = COVERED, WHOLE, SQUEEZED, SHORT
    reserve_face = TILE
    reserve = tuple(TILE.at(TRAY.x + 4 + n % 2 * PITCH, PILES_TOP + n // 2 * 60) for n in range(RESERVE_CARDS))
    home_faces = {UP: WHOLE}  # noqa: RUF012
    lesson_faces = COVERED, TILE
    score_at, par_at = 84 + 67j, 212 + 67j
    scenery_top = HEIGHT - meadow.HEIGHT
    cheer = "In full bloom!"
    podium = Podium(name=104, cheer=148, kings=214, score=352, cheer_cap=40)

    def backdrop(self, rules: Rules, position: Position) -> Canvas:
        canvas = self._furniture(rules).copy()
        flowers = meadow.meadow(sum(position.up) * meadow.STAGES // len(DECK))
        canvas.paste(flowers.pixels[:, : TRAY.x], 0, HEIGHT - meadow.HEIGHT)
        return canvas

    @cache  # noqa: B019 - layouts live as long as the program
    def _furniture(self, rules: Rules) -> Canvas:
        canvas = Canvas.blank(THEME.palette, WIDTH, HEIGHT, THEME.table)
        canvas.paste(meadow.meadow(0).pixels, 0, HEIGHT - meadow.HEIGHT)
        self.write_title(canvas, rules.name, 12, 14, 36 if len(rules.name) < 11 else 28)
        canvas.fill(THEME.well, TRAY.outline(10), Box(7, 59, 284, 39).outline(10))
        canvas.write(THEME.label, "RESERVE", TRAY.centre.real, 112, 16)
        for suit in SUITS:
            box = self.home(suit, UP)
            canvas.fill(THEME.well, box.outline())
            canvas.write(THEME.faint, "A", box.centre.real, box.y + 13, 22)
            canvas.paint(THEME.faint, pip_stencil(suit, 34), box.x + 17, box.y + 44)
        for number in range(1, PILES + 1):
            box = self.stack(rules, number, 0, traced=False).span(0, 0, 1)
            canvas.fill(THEME.well, box.outline())
            canvas.paint(THEME.faint, _seed_leaves(), box.centre.real, box.y + 56)
            canvas.write(THEME.label, str(number), box.centre.real, 110, 20)
        return canvas

    def stack(self, rules: Rules, number: int, count: int, traced: bool) -> Stack:
        x, room, gaps = PILES_LEFT + (number - 1) * PITCH, PILES_HEIGHT - TRACE_HEIGHT * traced, max(count - 1, 1)
        for covered, top in ((COVERED, WHOLE), (COVERED, SHORT), (SQUEEZED, SHORT)):
            step = min(covered.height, (room - top.height) // gaps)
            if step >= covered.top + covered.cap + 3:
                break
        return Stack(x, PILES_TOP, step, covered, top)

    def home(self, suit: int, foundation: int) -> Box:
        return WHOLE.at(TRAY.x + 4 + (suit - 2) * PITCH, 4)

    def festival(self) -> Canvas:
        return meadow.festival(HEIGHT)

    def banner(self, height: int) -> Canvas:
        canvas = Canvas.blank(THEME.palette, WIDTH, height, THEME.table)
        meadow.posy(canvas, 508 + 40j, 26)
        return canvas

    def lesson(self, rules: Rules) -> tuple[Panel, ...]:
        assert isinstance(rules, Garden)
        if rules.runs_move:
            moving = Panel("Move runs together", "Cards in order and of one\nsuit move as one.", "8H 7H", "9C")
        else:
            moving = Panel("One card at a time", "Only the top card of a pile\ncan move.", "8H >7H", "8C")
        return (
            Panel("Send every card home", "Each suit goes from ace to\nking. Gold cards go next.", "3H*", "2H", "", "HOME"),
            Panel("Build down to dig", "A card goes on the next\nrank up, of any suit.", "AC* >5D", "6S"),
            moving,
            Panel("Spend the reserve", "All its cards are in play.\nA gap takes any card.", "QD", "", "RESERVE", "GAP"),
        )
