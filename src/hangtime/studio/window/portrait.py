"""The profile's jumps on level ground, over a grid of tiles, with their figures."""

from pygame import Rect, Surface

from hangtime.design import Arc
from hangtime.picture import palette
from hangtime.profile.profile import Profile
from hangtime.studio.forecast import JUMPS, open_arc
from hangtime.studio.window.ink import Ink, Place
from hangtime.studio.window.theme import ARC_COLOURS, CARD, FAINT, RULE, SMALL_SIZE

LINE_HEIGHT = 20
PADDING = 12
COLUMNS = ("tiles high", 0.55), ("tiles far", 0.78), ("seconds", 1)
MIN_GRID_PX = 5


class Portrait:
    def __init__(self, ink: Ink) -> None:
        self._ink = ink
        self._subject: tuple[object, ...] = ()
        self._image = Surface((0, 0))

    def draw(self, rect: Rect, profile: Profile, saved: Profile, tile: float) -> None:
        """The saved profile's running jump shows faintly, for comparison."""
        screen, subject = self._ink.screen, (rect, profile.rules, profile.fps, saved.rules, tile)
        if subject == self._subject:
            screen.blit(self._image, rect)
            return
        ink = self._ink
        ink.box(rect, CARD, 6)
        arcs = {jump.name: open_arc(profile, jump.hold_frames, jump.running) for jump in JUMPS}
        inner = rect.inflate(-ink.px(2 * PADDING), -ink.px(2 * PADDING))
        table = inner.move_to(height=ink.px(LINE_HEIGHT) * (len(arcs) + 1), bottom=inner.bottom)
        curves = [(open_arc(saved, running=True), FAINT)] if saved.rules != profile.rules else []
        curves += [(arc, ARC_COLOURS[name]) for name, arc in arcs.items()]
        chart = inner.move_to(height=inner.height - table.height - ink.px(8))
        self._draw_chart(chart, [(arc, colour) for arc, colour in curves if arc], tile)
        self._draw_table(table, arcs, tile)
        self._subject, self._image = subject, screen.subsurface(rect.clip(screen.get_rect())).copy()

    def _draw_chart(
        self, rect: Rect, curves: list[tuple[Arc, palette.Colour]], tile: float
    ) -> None:
        ink = self._ink
        far = max((arc.distance for arc, _ in curves), default=0) + tile / 2
        high = max((arc.height for arc, _ in curves), default=0) + tile / 2
        zoom = min(rect.width / far, rect.height / high)
        if (pitch := tile * zoom) >= MIN_GRID_PX:
            for column in range(int(rect.width / pitch) + 1):
                ink.box(rect.move_to(width=1, left=rect.left + round(column * pitch)), RULE)
            for row in range(int(rect.height / pitch) + 1):
                ink.box(rect.move_to(height=1, top=rect.bottom - round(row * pitch)), RULE)
        ink.box(rect.move_to(height=ink.px(2), top=rect.bottom), palette.GROUND_LIP)
        for arc, colour in curves:
            places: list[Place] = [
                (rect.left + point.x * zoom, rect.bottom + point.y * zoom) for point in arc.points
            ]
            ink.curve(places, palette.mixed(colour, CARD, 0.55))
            ink.dots(places, colour, 1.5)

    def _draw_table(self, rect: Rect, arcs: dict[str, Arc | None], tile: float) -> None:
        ink, y = self._ink, rect.top + self._ink.px(LINE_HEIGHT) // 2

        def write_line(texts: list[str], colour: palette.Colour) -> None:
            for text, (_, along) in zip(texts, COLUMNS, strict=False):
                place = rect.left + rect.width * along, y
                ink.text(text, place, colour, anchor="midright", size=SMALL_SIZE)

        write_line([title for title, _ in COLUMNS], palette.MUTED)
        for name, arc in arcs.items():
            y += ink.px(LINE_HEIGHT)
            ink.text(name, (rect.left, y), ARC_COLOURS[name], size=SMALL_SIZE)
            if arc:
                figures = arc.height / tile, arc.distance / tile, arc.air_frames / arc.fps
                write_line([f"{figure:.2f}" for figure in figures], palette.TEXT)
            else:
                write_line(["never lands"], palette.TEXT)
