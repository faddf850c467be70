"""Runs through a level, as an animated GIF or as one strobe picture. The first run leads."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice, pairwise, product

from PIL import GifImagePlugin, Image, ImageChops

from hangtime.actor import Actor
from hangtime.errors import HangtimeError
from hangtime.kernel.constants import JUMP, ONE, RIGHT, RUN
from hangtime.level.world import World
from hangtime.picture import palette
from hangtime.picture.camera import Camera, usual_zoom
from hangtime.picture.moment import Moment, Run, record
from hangtime.picture.picture import Picture, enclosing
from hangtime.picture.rivals import race
from hangtime.profile.profile import Profile
from hangtime.replay import Input
from hangtime.units import Rect

GIF_SIZE_PX = 720, 360
GIF_RATE_HZ = 30  # at most; browsers slow down a GIF that is much faster
GIF_TICK_MS = 10
UNCHANGED = 255  # the index in the palette that lets the frame before show through
LAST_FRAME_MS = 1000
MAX_FRAMES = 36_000
SHORTEST_STAGE_S, LONGEST_STAGE_S = 0.5, 5  # of the jump that is drawn when there is no replay
TRAIL_FRAMES = 80
STROBE_MARGIN_BODIES = 3
GHOST_OPACITY = 0.3


def running_jump(profile: Profile) -> list[Input]:
    """A run-up, a jump held to its top, its fall, and time to come to rest."""
    actor, inputs = Actor(profile), list[Input]()

    def hold(buttons: int, goes_on: Callable[[], bool] = lambda: False) -> None:
        for frame in range(math.ceil(LONGEST_STAGE_S * profile.fps)):
            if frame >= SHORTEST_STAGE_S * profile.fps and not goes_on():
                break
            actor.step(buttons)
            inputs.append(Input(buttons))

    hold(RIGHT | RUN)
    hold(RIGHT | RUN | JUMP, lambda: actor.vy < 0)
    hold(RIGHT | RUN, lambda: not actor.on_ground)
    hold(0)
    return inputs


def play(
    profile: Profile, world: World, inputs: Iterable[Input], *, with_rivals: bool = False
) -> list[Run]:
    """The run that the inputs give from the start, and perhaps those of the presets."""
    frames = list(islice(inputs, MAX_FRAMES + 1))
    if len(frames) > MAX_FRAMES:
        raise HangtimeError(f"a replay to draw may have up to {MAX_FRAMES:,} frames; shorten it")
    lead = Run(profile.name, palette.PLAYER, record(Actor(profile, world), frames))
    return [lead, *(race(profile, world, lead.moments[0], frames) if with_rivals else ())]


def strobe(world: World, runs: Sequence[Run], *, every: int, zoom: float | None = None) -> Picture:
    """A dot a frame, and the body every few frames."""
    if every < 1:
        raise HangtimeError(f"a strobe's bodies must be at least 1 frame apart, got {every}")
    margin = STROBE_MARGIN_BODIES * runs[0].moments[0].rules.height / ONE
    picture = Picture(world, _covered_by(world, runs, margin), zoom=zoom)
    for run in reversed(runs):
        colour = palette.faded(run.colour, GHOST_OPACITY)
        shown = run.moments[::every]
        if run is not runs[0]:  # the floor is crowded enough with one
            shown = [moment for moment in shown if not moment.body.ground]
        for moment in _spaced_out(shown):
            picture.body(moment.rect(world), colour, moment.body.facing, moment.gaze)
        picture.dots({moment.feet(world) for moment in run.moments}, run.colour, 1.5)
    last = runs[0].moments[-1]
    picture.body(last.rect(world), runs[0].colour, last.body.facing)
    if len(runs) > 1:
        picture.legend((run.name, run.colour) for run in runs)
    return picture


def _spaced_out(moments: Sequence[Moment]) -> Iterator[Moment]:
    """Without those on the ground that would overlap the one before."""
    shown = None
    for moment in moments:
        body = moment.body
        if not (
            shown and shown.ground and body.ground and abs(body.x - shown.x) < moment.rules.width
        ):
            shown = body
            yield moment


def gif(
    world: World,
    runs: Sequence[Run],
    fps: float,
    *,
    size: tuple[int, int] = GIF_SIZE_PX,
    zoom: float | None = None,
) -> bytes:
    """Play the runs in real time. The view stands still if it can, and else follows the first."""
    first = runs[0].moments[0].body.frame
    last = max(run.moments[-1].body.frame for run in runs)
    frames = [*range(first, last, math.ceil(fps / GIF_RATE_HZ)), last]
    # Times are rounded, not durations, so that the errors do not add up.
    ticks = [round((frame - first) / fps * 1000 / GIF_TICK_MS) for frame in frames]
    durations = [max(end - start, 2) * GIF_TICK_MS for start, end in pairwise(ticks)]
    images = _shots(world, runs, frames, size, zoom)
    return b"".join(_encode(images, [*durations, LAST_FRAME_MS]))


def _shots(
    world: World,
    runs: Sequence[Run],
    frames: Iterable[int],
    size: tuple[int, int],
    zoom: float | None,
) -> Iterator[Image.Image]:
    body = runs[0].moments[0].rect(world)
    zoom = usual_zoom(world, body.height, size[1]) if zoom is None else zoom
    backdrop = Picture.of_size(world, size, zoom)
    painter, camera = backdrop.painter, Camera.over(backdrop.painter, *size)
    whole = painter.area(_covered_by(world, runs[:1], body.height / 2))
    is_still = whole[2] - whole[0] <= size[0] and whole[3] - whole[1] <= size[1]
    camera.centre_on(whole if is_still else painter.area(body))
    for frame in frames:
        if not is_still:
            camera.follow(painter.area(runs[0].at(frame).rect(world)))
        backdrop.show(camera.area)
        yield _shot(backdrop.copy(), runs, frame)


def _shot(picture: Picture, runs: Sequence[Run], frame: int) -> Image.Image:
    world = picture.painter.world
    picture.movers(frame)
    for run in reversed(runs):
        index = run.index_of(frame)
        trail = run.moments[max(index - TRAIL_FRAMES, 0) : index]
        picture.dots([moment.feet(world) for moment in trail], run.colour, 1.4)
        moment = run.moments[index]
        colour = run.colour if run is runs[0] else palette.faded(run.colour, GHOST_OPACITY)
        picture.body(moment.rect(world), colour, moment.body.facing, moment.gaze)
    if len(runs) > 1:
        picture.legend((run.name, run.colour) for run in runs)
    return picture.image


def _covered_by(world: World, runs: Sequence[Run], margin: float) -> Rect:
    return enclosing((moment.rect(world) for run in runs for moment in run.moments), margin)


def _encode(images: Iterable[Image.Image], durations: Iterable[int]) -> Iterator[bytes]:
    """Write only what changed, a frame at a time. `Image.save` would hold every frame at once."""
    colours, shown = _gif_palette(), None
    for image, duration in zip(images, durations, strict=True):
        frame = image.quantize(palette=colours, dither=Image.Dither.NONE)
        if shown is None:
            header = Image.new("P", image.size)
            header.putpalette(bytes(colours.getpalette() or ()).ljust(3 * 256, b"\0"))
            yield from GifImagePlugin.getheader(header, info={"loop": 0, "optimize": False})[0]
            change, corner = frame, (0, 0)
        else:
            change, corner = _change(shown, frame)
        options = {"duration": duration, "disposal": 1, "transparency": UNCHANGED}
        yield from GifImagePlugin.getdata(change, corner, **options)
        shown = frame
    yield b";"


def _change(before: Image.Image, after: Image.Image) -> tuple[Image.Image, tuple[int, int]]:
    """The box that differs, clear wherever it does not, and its corner."""
    difference = ImageChops.difference(before, after)
    box = difference.getbbox() or (0, 0, 1, 1)
    change = after.crop(box)
    same = Image.frombytes("L", change.size, difference.crop(box).tobytes()).point(
        [255] + [0] * 255
    )
    change.paste(UNCHANGED, mask=same)
    return change, box[:2]


def _gif_palette() -> Image.Image:
    """One for all frames, so that nothing flickers: each ink, and its blends with the backdrop."""
    grounds = palette.SKY, palette.GROUND
    blends = product(palette.INKS, grounds, (0.25, 0.5, 1 - GHOST_OPACITY))
    colours: list[palette.Colour] = [*grounds, palette.GRID, palette.GROUND_SEAM, *palette.INKS]
    colours += [palette.mixed(*blend) for blend in blends]
    image = Image.new("P", (1, 1))
    image.putpalette(bytes(chain.from_iterable(dict.fromkeys(colours))))
    return image
