"""A path is an array of complex points, x + yj with y downwards. Adding moves it. Multiplying scales and turns it."""

import cmath
import math

import numpy as np
from numpy.typing import NDArray

Path = NDArray[np.complex128]


def path(*points: complex) -> Path:
    return np.array(points, dtype=np.complex128)


def turn(degrees: float) -> complex:
    """Returns the factor that turns a path clockwise."""
    return cmath.rect(1, math.radians(degrees))


def curve(*points: complex) -> Path:
    """Joins cubic Bézier curves. After the first point, each curve takes two control points and its end."""
    t = np.linspace(0, 1, 16)
    weights = np.stack([(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3], axis=1)
    return np.concatenate([(weights * path(*points[at : at + 4])).sum(axis=1) for at in range(0, len(points) - 1, 3)])


def mirrored(right_half: Path) -> Path:
    return np.concatenate([right_half, -right_half[::-1].conj()])


def arc(centre: complex, radius: float, start: float = 0, end: float = 360) -> Path:
    angles = np.radians(np.linspace(start, end, 12 + int(radius * abs(end - start) / 360) + 24))
    return np.asarray(centre + radius * np.exp(1j * angles))


def rounded(x: float, y: float, width: float, height: float, radius: float) -> Path:
    # Pillow fills an outline's last row and column too, so the right and bottom edges stop just short.
    left, top, right, bottom = x + radius, y + radius, x + width - radius - 0.01, y + height - radius - 0.01
    corners = complex(right, bottom), complex(left, bottom), complex(left, top), complex(right, top)
    arcs = [arc(corner, radius, 90 * quarter, 90 * quarter + 90) for quarter, corner in enumerate(corners)]
    return np.concatenate([*arcs, arcs[0][:1]])


def star(centre: complex, radius: float, points: int = 5, waist: float = 0.48) -> Path:
    return path(*(centre - 1j * radius * (waist if n % 2 else 1) * turn(180 * n / points) for n in range(2 * points)))


def sparkles(points: Path) -> list[Path]:
    """Returns a four-pointed star at each point, in a few sizes."""
    return [star(at, 7 + n % 3 * 3, 4, 0.3) for n, at in enumerate(points)]


def rays(centre: complex, radius: float, count: int) -> list[Path]:
    """Returns a sunburst, with gaps as wide as its rays."""
    half = 90 / count
    return [np.append(arc(centre, radius, at - half, at + half), centre) for at in np.arange(count) * 4 * half - 90]


def dashes(line: Path, period: float) -> list[Path]:
    along = np.concatenate([[0], np.cumsum(abs(np.diff(line)))])
    starts, spacing = np.linspace(0, along[-1], round(along[-1] / period), endpoint=False, retstep=True)
    return [np.interp(start + np.linspace(0, spacing * 0.45, 4), along, line) for start in starts]


# These are one unit tall. A leaf and a petal grow upwards from the origin, and the rest are centred on it.
LEAF = mirrored(curve(0, 0.3 - 0.2j, 0.26 - 0.65j, -1j))
PETAL = mirrored(curve(0, 0.2 - 0.25j, 0.5 - 0.98j, -1j))
ARROW = mirrored(path(-0.5j, 0.46 + 0.04j, 0.16 + 0.04j, 0.16 + 0.5j))
CROWN = mirrored(path(-0.5j, 0.3 + 0.05j, 0.75 - 0.35j, 0.55 + 0.5j))

_STEM = mirrored(curve(0.03, 0.04 + 0.3j, 0.09 + 0.43j, 0.2 + 0.5j))
_CLUB = (*(arc(lobe, 0.225) for lobe in (-0.28j, 0.28 + 0.11j, -0.28 + 0.11j)), arc(0, 0.13), _STEM)
_SPADE = curve(
    -0.52j, 0.12 - 0.33j, 0.46 - 0.14j, 0.46 + 0.1j, 0.46 + 0.37j, 0.13 + 0.41j, 0.02 + 0.17j
)  # fmt: skip
_HEART = curve(0.5j, 0.1 + 0.32j, 0.49 + 0.08j, 0.49 - 0.2j, 0.49 - 0.54j, 0.08 - 0.57j, -0.25j)
_DIAMOND = curve(-0.54j, 0.12 - 0.34j, 0.26 - 0.16j, 0.42, 0.26 + 0.16j, 0.12 + 0.34j, 0.54j)
PIPS = (_CLUB, (mirrored(_SPADE), _STEM), (mirrored(_HEART),), (mirrored(_DIAMOND),))
# When tiny, an ordinary club blurs into a spade. This one has deep gaps between its leaves.
OPEN_CLUB = (
    *(arc(lobe, 0.21) for lobe in (-0.3j, 0.3 + 0.16j, -0.3 + 0.16j)),
    mirrored(path(0.06 - 0.15j, 0.06 - 0.03j, 0.22 + 0.06j, 0.16 + 0.16j, 0.03 + 0.1j, 0.04 + 0.36j, 0.12 + 0.53j)),
)


def pip(suit: int, centre: complex, size: complex) -> list[Path]:
    return [centre + size * part for part in PIPS[suit]]
