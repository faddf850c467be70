"""The colours of every picture, and of the studio."""

type Colour = tuple[int, ...]
"""Red, green, blue and perhaps opacity, each from 0 to 255."""

SKY = (22, 27, 42)
GRID = (28, 34, 52)
GROUND = (54, 65, 98)
GROUND_SEAM = (49, 59, 90)
GROUND_LIP = (122, 140, 192)
ONE_WAY = (214, 168, 104)
LADDER = (160, 124, 84)
HAZARD = (244, 100, 112)
GOAL = (104, 222, 158)
ICE = (164, 222, 246)
SPRING = (240, 136, 206)
CONVEYOR = (250, 208, 108)
PATH = (76, 90, 132)
MARKER = (250, 208, 108)

TEXT = (226, 231, 244)
MUTED = (142, 153, 184)
PLAYER = (255, 244, 222)
ACCENT = (104, 178, 255)

SERIES = (
    ACCENT,
    (255, 172, 92),
    GOAL,
    SPRING,
    (178, 150, 255),
    (240, 224, 110),
    (92, 218, 224),
    HAZARD,
)
"""For telling several arcs or bodies apart."""

INKS = (*SERIES, GROUND_LIP, ONE_WAY, LADDER, ICE, CONVEYOR, PATH, MARKER, TEXT, MUTED, PLAYER)
"""All that is drawn over the sky and the ground."""


def series(index: int) -> Colour:
    return SERIES[index % len(SERIES)]


def faded(colour: Colour, opacity: float) -> Colour:
    return (*colour[:3], round(255 * opacity))


def mixed(colour: Colour, other: Colour, share: float) -> Colour:
    """`colour` with a share of `other` stirred in."""
    return tuple(round(a + (b - a) * share) for a, b in zip(colour[:3], other[:3], strict=True))


def to_hex(colour: Colour) -> str:
    """For SVG and HTML.

    >>> to_hex((255, 0, 16))
    '#ff0010'
    """
    return f"#{bytes(colour).hex()}"
