"""The level in play: bodies, trails, ghosts and predicted arcs."""

from functools import lru_cache

from pygame import Rect

from hangtime.kernel.constants import ONE
from hangtime.picture import palette
from hangtime.picture.figure import figure
from hangtime.picture.moment import Moment, Run
from hangtime.picture.palette import Colour
from hangtime.spawn import feet_of
from hangtime.studio.forecast import Feet, Forecaster
from hangtime.studio.session import Session
from hangtime.studio.window.canvas import Canvas
from hangtime.studio.window.ink import Ink, Place, surface_of
from hangtime.studio.window.theme import ARC_COLOURS, BUFFER, COYOTE, ERROR, SMALL_SIZE
from hangtime.studio.window.view import View
from hangtime.studio.workshop import Workshop

TRAIL_FRAMES = 150
TRAIL_SHADES = 5
GHOST_OPACITY = 0.28
KEPT_FIGURES = 64

type Box = tuple[float, float, float, float]


class Stage:
    def __init__(self, shop: Workshop, view: View, ink: Ink, rect: Rect) -> None:
        self._shop, self._view, self._ink, self.rect = shop, view, ink, rect
        self._figure = lru_cache(KEPT_FIGURES)(lambda *look: surface_of(figure(*look)))
        self.forecaster = Forecaster(shop.profile)
        self.apex: Place | None = None
        """Where the held jump's apex shows, to be dragged."""
        self._enter(shop.session)

    def _enter(self, session: Session) -> None:
        self._session = session
        self.canvas = Canvas(self.rect, self._shop.world, session.now.rules.height / ONE)
        self.canvas.show(self._shop.world, self._view.zoom_step, None)
        self._followed = self.canvas.area(*self._player_box())
        self.canvas.camera.centre_on(self._followed)
        self._take_off = session.now

    @property
    def facing(self) -> int:
        """Of the predicted arcs."""
        return self._take_off.body.facing

    def draw(self) -> None:
        shop, view, screen = self._shop, self._view, self._ink.screen
        session = shop.session
        if session is not self._session:
            self._enter(session)
        self.canvas.show(shop.world, view.zoom_step, shop.survey.overlay if shop.survey else None)
        box = self._player_box()
        # The view stays where it was dragged until the player moves.
        if (area := self.canvas.area(*box)) != self._followed:
            self._followed = area
            self.canvas.camera.follow(area)
        screen.set_clip(self.rect)
        self.canvas.draw(screen, session.frame - session.lag)
        self.apex = None
        if view.arcs and not session.now.is_last:
            self._draw_forecast()
        self._draw_ghosts()
        if view.trail:
            self._draw_trail()
        self._draw_body(box, session.now, ERROR if session.actor.dead else palette.PLAYER)
        self._draw_windows(self.canvas.box(*box))
        screen.set_clip(None)

    def _player_box(self) -> Box:
        session = self._shop.session
        before = session.take[session.frame - 1] if session.lag else session.now
        return _between(session.now, before, session.lag)

    def _place(self, moment: Moment) -> Place:
        return self.canvas.place(*feet_of(*moment))

    def _draw_body(self, box: Box, moment: Moment, colour: Colour) -> Rect:
        rect = self.canvas.box(*box)
        if rect.colliderect(self.rect):
            sprite = self._figure(*rect.size, colour, moment.body.facing, moment.gaze)
            self._ink.screen.blit(sprite, rect)
        return rect

    def _draw_trail(self) -> None:
        """Dots fade with age, and take the colour of a coyote or buffer window that is open."""
        session = self._shop.session
        trail = session.take.trail(session.frame, TRAIL_FRAMES)
        groups: dict[Colour, list[Place]] = {}
        for age, moment in enumerate(reversed(trail)):
            opacity = 1 - age * TRAIL_SHADES // TRAIL_FRAMES / TRAIL_SHADES
            colour = next((colour for colour, _ in _open_windows(moment)), palette.PLAYER)
            groups.setdefault(palette.faded(colour, opacity), []).append(self._place(moment))
        for colour, places in groups.items():
            self._ink.dots(places, colour, 2 if self._view.zoom_step >= 0 else 1.3)

    def _draw_windows(self, body: Rect) -> None:
        """A pip over the player for each frame that is left."""
        ink = self._ink
        for line, (colour, frames) in enumerate(_open_windows(self._shop.session.now), 1):
            pitch = min(ink.px(6), ink.px(120) / frames)
            left, y = body.centerx - pitch * (frames - 1) / 2, body.top - line * ink.px(8)
            ink.dots([(left + pip * pitch, y) for pip in range(frames)], colour, 2.5)

    def _draw_ghosts(self) -> None:
        session = self._shop.session
        ghosts = [(run, self._draw_ghost(run)) for run in (session.ghost, *session.racers) if run]
        taken = [self.canvas.box(*self._player_box()), *(rect for _, rect in ghosts)]
        for run, rect in ghosts:
            label = self._ink.lettering(run.name, run.colour, SMALL_SIZE - 1, "regular", 0)
            place = label.get_rect(midbottom=rect.midtop)
            while (index := place.collidelist(taken)) >= 0:
                place.bottom = taken[index].top
            taken.append(place)
            self._ink.screen.blit(label, place)

    def _draw_ghost(self, run: Run) -> Rect:
        session = self._shop.session
        if self._view.trail:
            last = max(run.index_of(session.frame) + 1, TRAIL_FRAMES)
            trail = run.moments[last - TRAIL_FRAMES : last]
            self._ink.dots(map(self._place, trail), palette.faded(run.colour, 0.7), 1.5)
        moment = run.at(session.frame)
        box = _between(moment, run.at(session.frame - 1), session.lag)
        return self._draw_body(box, moment, palette.faded(run.colour, GHOST_OPACITY))

    def _draw_forecast(self) -> None:
        """From where the player stands or, in the air, last stood."""
        shop, ink = self._shop, self._ink
        if self.forecaster.profile is not shop.profile:
            self.forecaster = Forecaster(shop.profile)
        self._take_off = shop.session.last_footing()
        feet, body = feet_of(*self._take_off), self._take_off.body
        flights = self.forecaster.flights(shop.world, feet, body.facing, body.frame)
        for flight in reversed(flights):
            colour = ARC_COLOURS[flight.name]
            places = [self.canvas.place(*point) for point in flight.path]
            ink.curve(places, palette.mixed(colour, palette.SKY, 0.3), 2)
            ink.dots(places[-1:], ERROR if flight.is_fatal else colour, 3)
        if flights and shop.session.actor.on_ground:
            self._draw_apex(feet)

    def _draw_apex(self, feet: Feet) -> None:
        if arc := self.forecaster.held:
            x, y = feet[0] + self.facing * arc.apex.x * ONE, feet[1] + arc.apex.y * ONE
            self.apex = self.canvas.place(x, y)
            self._ink.dots([self.apex], ARC_COLOURS["held"], 6)
            self._ink.dots([self.apex], palette.SKY, 3.5)


def _open_windows(moment: Moment) -> list[tuple[Colour, int]]:
    body = moment.body
    windows = (BUFFER, body.buffer_frames), (COYOTE, 0 if body.ground else body.coyote_frames)
    return [window for window in windows if window[1]]


def _between(moment: Moment, before: Moment, lag: float) -> Box:
    (body, rules), old = moment, before.body
    return (
        body.x + (old.x - body.x) * lag,
        body.y + (old.y - body.y) * lag,
        rules.width,
        rules.height,
    )
