"""Under the stage: the keys, live figures, and graphs of the latest motion."""

from collections.abc import Callable, Sequence

from pygame import Rect

from hangtime.kernel.constants import DASH, DOWN, JUMP, LEFT, ONE, RIGHT, RUN, UP
from hangtime.kernel.control import speed_across
from hangtime.kernel.state import Body
from hangtime.picture import palette
from hangtime.picture.moment import Moment
from hangtime.picture.palette import ACCENT, MUTED, PLAYER, TEXT, Colour
from hangtime.studio.session import Session
from hangtime.studio.window.ink import Ink, Place
from hangtime.studio.window.theme import (
    BUFFER,
    CARD,
    CONTROL,
    COYOTE,
    FAINT,
    HOVERED,
    PANEL,
    RULE,
    SMALL_SIZE,
)

MARGIN = 14
FIGURES_WIDTH = 286
LINE_HEIGHT = 21
GRAPH_FRAMES = 150
MAX_PIPS = 20
ACROSS, VERTICAL = palette.GOAL, palette.SPRING

HINTS = (
    ((("←", LEFT), ("→", RIGHT)), "move"),
    ((("↑", UP), ("↓", DOWN)), "climb"),
    ((("Space", JUMP),), "jump"),
    ((("Shift", RUN),), "run"),
    ((("X", DASH),), "dash"),
    ((("Tab", 0),), "preset"),
    ((("Backspace", 0),), "rewind"),
    ((("Enter", 0),), "replay"),
    ((("F1", 0),), "all keys"),
)


def draw_keys(ink: Ink, rect: Rect, buttons: int) -> None:
    """The main keys, lit while their buttons are down."""
    x = rect.left + ink.px(MARGIN)
    for keys, meaning in HINTS:
        for name, button in keys:
            width = max(ink.width_of(name, SMALL_SIZE, "mono") + ink.px(12), ink.px(22))
            cap = Rect(x, 0, width, ink.px(20)).move_to(centery=rect.centery)
            is_down = buttons & button
            ink.box(cap, ACCENT if is_down else CONTROL, 4)
            colour = PANEL if is_down else TEXT
            ink.text(name, cap.center, colour, anchor="center", size=SMALL_SIZE, face="mono")
            x = cap.right + ink.px(3)
        label = ink.text(meaning, (x + ink.px(3), rect.centery), MUTED, size=SMALL_SIZE)
        x = label.right + ink.px(18)


def draw_instruments(ink: Ink, rect: Rect, session: Session) -> None:
    room = rect.inflate(-2 * ink.px(MARGIN), 0)
    figures = room.move_to(width=ink.px(FIGURES_WIDTH))
    width = (room.width - figures.width) // 2 - ink.px(8)
    heights = room.move_to(width=width, left=figures.right + ink.px(8))
    speeds = room.move_to(width=width, right=room.right)
    for card in figures, heights, speeds:
        ink.box(card, CARD, 6)
    padding = -ink.px(20), -ink.px(14)
    trail = session.take.trail(session.frame, GRAPH_FRAMES)
    _draw_figures(ink, figures.inflate(padding), session)
    _draw_heights(ink, heights.inflate(padding), trail)
    _draw_speeds(ink, speeds.inflate(padding), trail)


def _draw_figures(ink: Ink, rect: Rect, session: Session) -> None:
    actor, (body, rules) = session.actor, session.now
    lines = [rect.top + ink.px(LINE_HEIGHT * (line + 0.5) + 2) for line in range(4)]
    column = rect.left + ink.px(122)
    for y, name in zip(lines, ("x", "y", "vx", "vy"), strict=True):
        ink.text(name, (rect.left, y), MUTED, size=SMALL_SIZE)
        figure = f"{getattr(actor, name):.3f}"
        ink.text(figure, (column - ink.px(18), y), anchor="midright", size=SMALL_SIZE, face="mono")
    contacts = [side for side, touches in actor.contacts._asdict().items() if touches]
    values = column + ink.px(54)
    for y, name in zip(lines, ("pose", "touch", "coyote", "buffer"), strict=True):
        ink.text(name, (column, y), MUTED, size=SMALL_SIZE)
    ink.text(actor.pose, (values, lines[0]), size=SMALL_SIZE)
    ink.text(" ".join(contacts) or "nothing", (values, lines[1]), size=SMALL_SIZE)
    room = rect.right - values
    coyote = palette.mixed(COYOTE, CARD, 0.55) if body.ground else COYOTE
    _draw_pips(ink, (values, lines[2]), room, body.coyote_frames, rules.coyote_frames, coyote)
    _draw_pips(ink, (values, lines[3]), room, body.buffer_frames, rules.buffer_frames, BUFFER)


def _draw_pips(ink: Ink, place: Place, room: int, left: int, total: int, colour: Colour) -> None:
    if not total or total > MAX_PIPS:
        ink.text(
            f"{left} of {total}" if total else "off",
            place,
            colour if left else FAINT,
            size=SMALL_SIZE,
        )
        return
    pitch = min(room // total, ink.px(12))
    for pip in range(total):
        rect = Rect(place[0] + pip * pitch, place[1] - ink.px(4), pitch - ink.px(2), ink.px(9))
        ink.box(rect, colour if pip < left else HOVERED, 2)


def _draw_heights(ink: Ink, rect: Rect, trail: Sequence[Moment]) -> None:
    """Above the lowest point shown. Lanes below mark the jump button and the two windows."""
    feet = [(body.y + rules.height) / ONE for body, rules in trail]
    lowest = max(feet, default=0)
    heights = [lowest - y for y in feet]
    highest = max(heights, default=0)
    lanes: list[tuple[str, Colour, Callable[[Body], object]]] = [
        ("jump", ACCENT, lambda body: body.jump_down),
        ("coyote", COYOTE, lambda body: body.coyote_frames and not body.ground),
        ("buffer", BUFFER, lambda body: body.buffer_frames),
    ]
    title = f"height, up to {highest:.4g} px" if highest else "height"
    plot = _draw_heading(ink, rect, title, [lane[:2] for lane in lanes])
    plot.height -= ink.px(3) * len(lanes) + ink.px(2)
    ink.box(plot.move_to(height=1, top=plot.bottom), RULE)
    ink.curve(_plotted(plot, heights, plot.bottom, plot.height / max(highest, 1)), PLAYER)
    pitch = plot.width / GRAPH_FRAMES
    for lane, (_, colour, is_on) in enumerate(lanes, 1):
        top, left = plot.bottom + lane * ink.px(3), plot.right - len(trail) * pitch
        for index, moment in enumerate(trail):
            if is_on(moment.body):
                ink.screen.fill(colour, (left + index * pitch, top, pitch + 1, ink.px(2)))


def _draw_speeds(ink: Ink, rect: Rect, trail: Sequence[Moment]) -> None:
    across = [speed_across(moment.body) / ONE for moment in trail]
    upward = [-moment.body.vy / ONE for moment in trail]
    fastest = max(map(abs, across + upward), default=0)
    title = f"speed, up to {fastest:.3g} px a frame" if fastest else "speed"
    plot = _draw_heading(ink, rect, title, [("right", ACROSS), ("up", VERTICAL)])
    ink.box(plot.move_to(height=1, top=plot.centery), RULE)
    for speeds, colour in (across, ACROSS), (upward, VERTICAL):
        ink.curve(_plotted(plot, speeds, plot.centery, plot.height / 2 / max(fastest, 1)), colour)


def _draw_heading(ink: Ink, rect: Rect, title: str, key: list[tuple[str, Colour]]) -> Rect:
    """Returns the room that is left."""
    y, right = rect.top + ink.px(8), rect.right
    ink.text(title, (rect.left, y), MUTED, size=SMALL_SIZE)
    for name, colour in reversed(key):
        right = ink.text(name, (right, y), colour, anchor="midright", size=SMALL_SIZE - 1).left
        right -= ink.px(8)
    return rect.move_to(height=rect.height - ink.px(22), bottom=rect.bottom)


def _plotted(plot: Rect, values: Sequence[float], zero: int, scale: float) -> list[Place]:
    pitch = plot.width / GRAPH_FRAMES
    left = plot.right - len(values) * pitch
    return [(left + index * pitch, zero - value * scale) for index, value in enumerate(values)]
