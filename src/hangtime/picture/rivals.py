"""The presets that race a profile, each always in its own colour."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from hangtime.actor import Actor
from hangtime.errors import HangtimeError
from hangtime.level.world import World
from hangtime.picture import palette
from hangtime.picture.moment import Moment, Run, record
from hangtime.picture.palette import Colour
from hangtime.profile.load import load_profile, preset_names
from hangtime.profile.profile import Profile
from hangtime.replay import Input


class Rival(NamedTuple):
    actor: Actor
    colour: Colour


@lru_cache(1)
def presets_at(scale: float) -> tuple[Profile, ...]:
    """Those that stay within the limits at that scale."""
    presets = []
    for preset in map(load_profile, preset_names()):
        with suppress(HangtimeError):
            presets.append(preset if scale == 1 else preset.scaled(scale))
    return tuple(presets)


def line_up(profile: Profile, world: World, start: Moment) -> Iterator[Rival]:
    """Each preset that differs from the profile and has room to stand there, at its scale."""
    for index, preset in enumerate(presets_at(profile["scale"])):
        if preset.rules != profile.rules:
            with suppress(HangtimeError):
                actor = Actor(preset, world, start=start.feet(world), frame=start.body.frame)
                yield Rival(actor, palette.series(index))


def race(profile: Profile, world: World, start: Moment, inputs: Sequence[Input]) -> list[Run]:
    return [
        Run(actor.profile.name, colour, record(actor, inputs))
        for actor, colour in line_up(profile, world, start)
    ]
