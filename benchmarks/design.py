"""Designing, retiming, fitting and charting, over seeded random requests and recordings."""

import math
import random
import statistics
import time
from contextlib import suppress
from functools import partial

from benchmarks.harness import print_table
from hangtime import Actor, Button, load_profile, preset_names
from hangtime.design import Recording, UnreachableError, design, fit, jump_chart, measure, retime

REQUESTS = 700
LONG_RECORDING_FRAMES = 100_000


def milliseconds(run):
    start = time.process_time()
    with suppress(UnreachableError):  # a refusal has to be quick too
        run()
    return (time.process_time() - start) * 1000


def designs(presets, *extras):
    """Heights of 16 to 160 px, reached in 13 to 45 frames, on each preset in turn."""
    rng = random.Random(1)
    for index in range(REQUESTS):
        height, rise_frames = rng.randint(16, 160), rng.randint(13, 45)
        optional = {
            "min_height": round(height * rng.uniform(0.2, 0.7)),
            "fall_frames": round(height / 2.5) + rng.randint(5, 20),
            "distance": rng.randint(48, 240),
        }
        request = {name: optional[name] for name in extras}
        base = presets[index % len(presets)]
        yield partial(design, base, height=height, rise_frames=rise_frames, **request)


def recording(profile, frames, rounding=float):
    """A held jump, and then jumps of random holds."""
    rng, actor, buttons = random.Random(1), Actor(profile), [0] * 5 + [Button.JUMP] * 60
    while len(buttons) < frames:
        buttons += [0] * 60 + [Button.JUMP] * rng.randint(1, 15)
    buttons += [0] * 60
    y = []
    for each in buttons:
        actor.step(each)
        y.append(rounding(actor.y))
    return Recording(y, buttons)


def main():
    presets = [load_profile(name) for name in preset_names()]
    jobs = {
        "`measure`": [partial(measure, each) for each in presets] * 20,
        "`design`: height and rise": designs(presets),
        "`design`: and smallest hop": designs(presets, "min_height"),
        "`design`: and fall, distance": designs(presets, "min_height", "fall_frames", "distance"),
        "`retime` to 50 and 120 Hz": [partial(retime, p, hz) for p in presets for hz in (50, 120)],
        "`jump_chart`": [partial(jump_chart, each) for each in presets],
        "`fit`: 300 clean frames": [partial(fit, recording(each, 240)) for each in presets],
        f"`fit`: {LONG_RECORDING_FRAMES:,} clean frames": [
            partial(fit, recording(each, LONG_RECORDING_FRAMES)) for each in presets
        ],
        "`fit`: 300 whole-pixel frames": [
            partial(fit, recording(each, 240, math.floor)) for each in presets
        ],
    }
    rows = []
    for name, runs in jobs.items():
        times = sorted(map(milliseconds, runs))
        figures = statistics.median(times), times[len(times) * 95 // 100], times[-1]
        rows.append([name, len(times), *(f"{figure:.1f}" for figure in figures)])
    print_table(["Over every preset", "Runs", "Median, ms", "95th percentile", "Slowest"], rows)
