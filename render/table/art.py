"""Makes the table's pictures and fonts, and the style sheet that names them and each theme's colours."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache

from engine.rules.base import Rules
from engine.rules.cards import SUIT_NAMES, SUITS
from engine.rules.fans import Fans
from engine.rules.freecell import FreeCell
from engine.rules.garden import Garden
from render.drawing.shapes import ARROW, CROWN, Path, pip
from render.drawing.stencils import Font
from render.families import FAMILIES
from render.parts import theme
from render.table.fans import FANS_LOOK
from render.table.freecell import FREECELL_LOOK
from render.table.garden import GARDEN_LOOK
from render.table.look import Look
from render.table.vector import Vector

LOOKS: dict[type[Rules], Look] = {Garden: GARDEN_LOOK, Fans: FANS_LOOK, FreeCell: FREECELL_LOOK}
MOTIFS = 4
# The page gets only the plain font's Latin letters, because the whole font would be most of its download.
FONTS = {font: font.file for font in Font} | {Font.PLAIN: Font.PLAIN.file.with_name("RobotoCondensed-Bold-Latin.woff2")}


@cache
def files() -> dict[str, bytes]:
    """Makes each file, by its name. The files must be served from one folder."""
    made = {file.name: file.read_bytes() for file in FONTS.values()}

    def addresses(prefix: str, pictures: Mapping[str, Vector]) -> dict[str, str]:
        made.update({f"{prefix}-{name}.svg": picture.svg().encode() for name, picture in pictures.items()})
        return {name: f'url("{prefix}-{name}.svg")' for name in pictures}

    rules = [f'@font-face {{ font-family: {font.name}; src: url("{file.name}"); }}' for font, file in FONTS.items()]
    colours = {name: getattr(theme, name.upper()) for name in ("paper", "gold", "amber", "edge", "hint", "last")}
    colours |= {"to-park": _mix(theme.PAPER, theme.EDGE, 0.3), "twin": _mix(theme.PAPER, theme.LAST, 0.55)}
    rules.append(_rule(":root", colours | addresses("sign", _signs())))
    rules += [_rule(f'[data-suit="{name}"]', {"pip": f"var(--{name})"}) for name in SUIT_NAMES]
    rules += _ink_rules("", theme.Deck.CLASSIC)
    for kind, look in LOOKS.items():
        own = FAMILIES[kind].theme
        colours = {name: getattr(own, name) for name in ("ground", "well", "faint", "label", "trim")}
        colours["shallow-well"] = f"{own.well}99"  # 60% opaque
        pictures = addresses(look.name, {**look.pictures(), **_motifs(kind)})
        rules.append(_rule(f'[data-family="{look.name}"]', colours | pictures | {"title-font": own.font.name}))
        rules += _ink_rules(f'[data-family="{look.name}"] .four-colours ', own.four_colour_deck)
    return made | {"art.css": "\n".join(rules).encode()}


def _mix(colour: str, other: str, share: float) -> str:
    """Mixes two colours, because the oldest browsers lack `color-mix`."""
    channels = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(start + (end - start) * share) for start, end in channels).hex()


def _signs() -> dict[str, Vector]:
    """Draws the suits, the arrow and the crown in black. The page uses them as masks, and colours them."""

    def sign(outlines: Iterable[Path], width: int = 110) -> Vector:
        vector = Vector(width, 110, width // 2, 55)
        vector.fill(theme.BLACK, *outlines)
        return vector

    pips = {SUIT_NAMES[suit]: sign(pip(suit, 0, 100)) for suit in SUITS}
    return pips | {"arrow": sign([ARROW * 100]), "crown": sign([CROWN * 100], 160)}


def _motifs(kind: type[Rules]) -> dict[str, Vector]:
    motifs = [Vector(64, 72, 32, 34) for _ in range(MOTIFS)]
    for number, motif in enumerate(motifs):
        FAMILIES[kind].motif(motif, number, 0, 20)
    return {f"motif-{number}": motif for number, motif in enumerate(motifs)}


def _ink_rules(within: str, deck: theme.Deck) -> Iterator[str]:
    for name, ink in zip(SUIT_NAMES, deck.inks, strict=True):
        yield _rule(f'{within}[data-suit="{name}"]', {"ink": ink.pip, "rank-ink": ink.rank})


def _rule(selector: str, variables: Mapping[str, str]) -> str:
    return f"{selector} {{ {' '.join(f'--{name}: {value};' for name, value in variables.items())} }}"


if __name__ == "__main__":  # `npm run check` lints this output.
    print(files()["art.css"].decode())
