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
from render.stencils import Stencil, fill, lettering
from render.theme import AMBER

HEIGHT = 636
CARD_WIDTH, PITCH = 68, 73
PILES_LEFT, PILES_TOP, PILES_HEIGHT = 7, 138, 482
TRAY_LEFT, TRAY_TOP, TRAY_WIDTH, TRAY_PITCH = 446, 107, 151, 61
JACK = 11
TITLE_CAP, TITLE_WIDTH = 34, 276


def _garland(canvas: Canvas, card: Card, ink: Colour) -> None:
    """A large pip between two sprigs, crowned on a court card."""
    canvas.paint(THEME.trim, _sprigs(), CARD_WIDTH // 2, 88)
    if card.rank >= JACK:
        canvas.paint(AMBER, _crown(), CARD_WIDTH // 2, 45)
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
    canvas.paint(THEME.trim, _seed_leaves(), CARD_WIDTH // 2, 49)


@cache
def _seed_leaves() -> Stencil:
    return fill(*(LEAF * size * turn(angle) for size, angle in ((15, -74), (11, 0), (15, 74))))


@cache
def _tray_end() -> Stencil:
    return fill(Box(0, 0, TRAY_WIDTH, 20).outline(10))


COVERED = Face(THEME, CARD_WIDTH, 37, cap=25, top=6, covered=True)
WHOLE = Face(THEME, CARD_WIDTH, 96, cap=25, top=6, art=_garland)
SQUEEZED = Face(THEME, CARD_WIDTH, 31, cap=20, top=3, covered=True)
SHORT = Face(THEME, CARD_WIDTH, 38, cap=25, top=6)
TILE = Face(THEME, CARD_WIDTH, 56, cap=25, top=6, in_tray=True, art=_seedling)


class GardenLayout(Layout):
    theme = THEME
    faces = COVERED, WHOLE, SQUEEZED, SHORT
    reserve_face = TILE
    reserve = tuple(
        TILE.at(TRAY_LEFT + 5 + n % 2 * PITCH, PILES_TOP + n // 2 * TRAY_PITCH) for n in range(RESERVE_CARDS)
    )
    home_faces = {UP: WHOLE}  # noqa: RUF012
    loose_faces = COVERED, TILE
    number_cap = 19
    score_at, par_at = 88 + 72j, 222 + 72j
    scenery_top = HEIGHT - meadow.HEIGHT
    cheer = "In full bloom!"
    podium = Podium(name=112, cheer=154, kings=214, score=366, cheer_cap=36)

    def backdrop(self, rules: Rules, position: Position, places: int) -> Canvas:
        canvas = self._furniture(rules).copy()
        canvas.paste(meadow.meadow(sum(position.up) * meadow.STAGES // len(DECK)).pixels, 0, self.scenery_top)
        # The tray shrinks with the reserve and uncovers the meadow.
        foot = PILES_TOP + max(1, -(-places // 2)) * TRAY_PITCH - 10
        canvas.fill_box(THEME.well, Box(TRAY_LEFT, PILES_TOP, TRAY_WIDTH, foot - PILES_TOP))
        canvas.paint(THEME.well, _tray_end(), TRAY_LEFT, foot - 10)
        return canvas

    @cache  # noqa: B019 - layouts live as long as the program
    def _furniture(self, rules: Rules) -> Canvas:
        canvas = Canvas.blank(THEME.palette, WIDTH, HEIGHT, THEME.table)
        canvas.fill(THEME.well, Box(PILES_LEFT, 65, 287, 37).outline(10))
        canvas.fill(THEME.well, Box(TRAY_LEFT, TRAY_TOP, TRAY_WIDTH, 50).outline(10))
        canvas.write(THEME.label, "RESERVE", TRAY_LEFT + TRAY_WIDTH / 2, TRAY_TOP + 8, 16)
        cap = min(TITLE_CAP, TITLE_CAP * TITLE_WIDTH // lettering(rules.name, TITLE_CAP, THEME.font).width)
        self.write_title(canvas, rules.name, 12, 45 - cap, cap)
        for suit in SUITS:
            box = self.home(suit, UP)
            canvas.fill(THEME.well, box.outline())
            canvas.write(THEME.faint, "HOME", box.centre.real, box.y + 15, 15)
            canvas.paint(THEME.faint, pip_stencil(suit, 34), box.x + 17, box.y + 44)
        stacks = [self.stack(rules, number, 0, traced=False) for number in range(1, PILES + 1)]
        self.write_labels(canvas, stacks)
        for stack in stacks:
            box = stack.span(0, 0, 1)
            canvas.fill(THEME.well, box.outline())
            canvas.paint(THEME.faint, _seed_leaves(), box.centre.real, box.y + 56)
        return canvas

    def stack(self, rules: Rules, number: int, count: int, traced: bool) -> Stack:
        x, room, gaps = PILES_LEFT + (number - 1) * PITCH, PILES_HEIGHT - TRACE_HEIGHT * traced, max(count - 1, 1)
        for covered, top in ((COVERED, WHOLE), (COVERED, SHORT), (SQUEEZED, SHORT)):
            step = min(covered.height, (room - top.height) // gaps)
            if step >= covered.top + covered.cap + 3:
                break
        return Stack(x, PILES_TOP, step, covered, top)

    def home(self, suit: int, foundation: int) -> Box:
        return WHOLE.at(TRAY_LEFT + 5 + (suit - 2) * PITCH, 6)

    def festival(self) -> Canvas:
        return meadow.festival(HEIGHT)

    def banner(self, height: int) -> Canvas:
        canvas = Canvas.blank(THEME.palette, WIDTH, height, THEME.table)
        meadow.posy(canvas, 500 + 45j, 24)
        return canvas

    def lesson(self, rules: Rules) -> tuple[Panel, ...]:
        assert isinstance(rules, Garden)
        run = Panel("Move a run as one", "Cards of one suit, in order,\ncan move together.", "8H 7H", "9C")
        single = Panel("One card at a time", "Only the top card of a pile\ncan move.", "7H", "8C", beneath="8H")
        home = "Each suit goes from ace to\nking. Gold cards go next."
        reserve = "Play any of its cards. An\nempty pile takes anything."
        return (
            Panel("Send every card home", home, "3H*", "2H", labels=("", "HOME")),
            Panel("Dig out buried cards", "Put a top card on one a rank\nhigher, of any suit.", "5D", "6S", "AC*"),
            run if rules.runs_move else single,
            Panel("Spend the reserve wisely", reserve, "QD", labels=("RESERVE", "PILE")),
        )
