"""Recognising the ways in which authors describe a moving platform."""

import math
from collections.abc import Mapping
from typing import Any, NamedTuple

from hangtime.level.editors.documents import as_number
from hangtime.level.editors.drawing import Drawing, Thing
from hangtime.level.world import Point
from hangtime.units import Rect

FRAMES_A_SECOND = 60
LEAST_PX_A_SECOND = 10  # a `speed` below this is more likely to be px a frame
DEFAULT_SPEED_TILES = 1 / 16  # a frame
TRACK_RIDER_TILES = 2, 0.25  # the size of a platform of which only the track is drawn
DECIMALS = 4  # finer than this, a speed is 0 to the engine
LINKS = ("path", "line", "route", "target", "destination", "to")


class Motion(NamedTuple):
    """What `World.add_solid` needs for a platform, and what had to be assumed."""

    rect: Rect
    path: tuple[Point, ...] = ()
    speed: float = 0
    pause: int = 0
    loop: bool = False
    phase: int = 0
    flaws: tuple[str, ...] = ()


def implies_motion(thing: Thing) -> str:
    """The property that shows a thing to move, if it has one."""
    if "speed" in thing.properties and isinstance(rides := thing.properties.get("platform"), bool):
        return "platform" if rides or "hazard" in thing.roles else ""
    if not thing.outlines or thing.roles.keys().isdisjoint({"solid", "one-way", "hazard"}):
        return ""
    signs = ("change_x", "change_y", "px_per_frame", "path")
    return next((name for name in signs if thing.properties.get(name)), "")


class Tracks:
    """Finds the way of each of a drawing's moving things."""

    def __init__(self, drawing: Drawing, tile: float) -> None:
        self._bounds = drawing.bounds
        self._tile = tile
        self._by_name = {
            key: thing for thing in drawing.things for key in (thing.name, thing.identity)
        }
        self._by_name.pop("", None)
        self._used = {self._track_of(thing) for thing in drawing.things if "moving" in thing.roles}

    def is_track(self, thing: Thing) -> bool:
        """Whether it only shows the way to a platform, even if it lies in the platform's layer."""
        return thing in self._used and (thing.is_line_work or not thing.outlines)

    def _track_of(self, thing: Thing) -> Thing | None:
        """The object that one of its properties points to."""
        for name, value in thing.properties.items():
            link = value.get("entityIid") if isinstance(value, dict) else value
            is_link = name.lower() in LINKS and type(link) in (str, int)
            if is_link and (track := self._by_name.get(str(link))) and track is not thing:
                return track
        return None

    def motion_of(self, thing: Thing, rect: Rect) -> Motion:
        """`rect` is the part of the thing that collides."""
        facts = {name.lower(): value for name, value in thing.properties.items()}
        if _number(facts, "change_x") or _number(facts, "change_y"):
            return self._between_boundaries(rect, facts)
        if thing.waypoints:
            motion = Motion(rect, thing.waypoints)
        elif track := self._track_of(thing):
            motion = _along(rect, thing, track)
        elif isinstance(facts.get("platform"), bool) and not thing.has_picture:
            motion = self._within(rect, is_hazard="hazard" in thing.roles)
        else:
            return Motion(rect, flaws=("no path that Hangtime can read, so it stands still",))
        speed, guess = self._speed(facts)
        return motion._replace(
            speed=speed,
            pause=int(max(_number(facts, "pause") or 0, 0)),
            loop=motion.loop or facts.get("loop") is True,
            phase=int(_number(facts, "phase") or 0),
            flaws=motion.flaws + guess,
        )

    def _speed(self, facts: Mapping[str, Any]) -> tuple[float, tuple[str, ...]]:
        if exact := _number(facts, "px_per_frame"):
            return abs(exact), ()
        if speed := abs(_number(facts, "speed") or 0):
            speed /= FRAMES_A_SECOND if speed >= LEAST_PX_A_SECOND else 1
            cause = "a speed with no unit"
        else:
            speed, cause = self._tile * DEFAULT_SPEED_TILES, "no speed"
        return speed, (f"{cause}, taken as {speed:.3g} px a frame (px_per_frame sets it)",)

    def _within(self, track: Rect, *, is_hazard: bool) -> Motion:
        """The rectangle is the way, along its longer side."""
        across, down = (1, 1) if is_hazard else TRACK_RIDER_TILES
        width, height = across * self._tile, down * self._tile
        spare_x, spare_y = track.width - width, track.height - height
        if track.width > track.height:
            x, y = track.x, track.y + spare_y / 2
            end = x + max(spare_x, 0), y
        else:
            x, y = track.x + spare_x / 2, track.y
            end = x, y + max(spare_y, 0)
        flaw = f"only a track, so what rides it is taken as {width:g} x {height:g} px"
        return Motion(Rect(x, y, width, height), (end,), flaws=(flaw,))

    def _between_boundaries(self, rect: Rect, facts: Mapping[str, Any]) -> Motion:
        """Arcade's way: a speed a frame, and limits for the edges, all with y up."""
        dx, dy = _number(facts, "change_x") or 0, -(_number(facts, "change_y") or 0)
        sides = ("left", "right") if dx else ("top", "bottom")
        first, last = (_number(facts, f"boundary_{side}") for side in sides)
        if first is None or last is None or (dx and dy):
            return Motion(rect, flaws=("no straight way between two limits, so it stands still",))
        floor = self._bounds.y + self._bounds.height
        low, high = (
            (first, last - rect.width) if dx else (floor - first, floor - last - rect.height)
        )
        now, speed = rect.x if dx else rect.y, abs(dx or dy)
        flaws = ("limits in the game's px, taken as the map's at a scale of 1",)
        if high <= low:
            return Motion(rect, flaws=("no room between its limits, so it stands still",))
        ahead = min(max(now, low), high) - low
        frames_out = math.ceil((high - low) / speed)
        phase = round(ahead / speed) if (dx or dy) > 0 else 2 * frames_out - round(ahead / speed)
        start, end = ((low, rect.y), (high, rect.y)) if dx else ((rect.x, low), (rect.x, high))
        return Motion(
            Rect(*start, rect.width, rect.height), (end,), speed, phase=phase, flaws=flaws
        )


def _along(rect: Rect, thing: Thing, track: Thing) -> Motion:
    """To the place of another object, or along a line or round a polygon."""
    if not track.is_line_work:
        x, y = rect.x - thing.rect.x + track.rect.x, rect.y - thing.rect.y + track.rect.y
        return Motion(rect, ((x, y),))
    [outline] = track.outlines
    x0, y0 = outline.points[0]
    flaws: tuple[str, ...] = ()
    if not (rect.x <= x0 <= rect.x + rect.width and rect.y <= y0 <= rect.y + rect.height):
        rect = rect._replace(x=x0 - rect.width / 2, y=y0 - rect.height / 2)
        flaws = ("a path that starts away from it, so it is centred on the path",)
    path = tuple((rect.x + x - x0, rect.y + y - y0) for x, y in outline.points[1:])
    return Motion(rect, path, loop=outline.closed, flaws=flaws)


def _number(facts: Mapping[str, Any], name: str) -> float | None:
    number = as_number(facts.get(name))
    return None if number is None else round(number, DECIMALS)
