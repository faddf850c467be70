"""Choosing a target and running it."""

from collections.abc import Iterable, Mapping
from importlib import import_module
from pathlib import Path
from types import MappingProxyType

from hangtime.errors import HangtimeError, did_you_mean
from hangtime.export.folder import Exported, write_folder
from hangtime.export.job import Job, Output
from hangtime.export.options import checked_kinds, checked_pad, checked_prefix
from hangtime.files import PathLike
from hangtime.level.tile import Kind
from hangtime.level.world import World
from hangtime.profile.load import ProfileLike, load_profile
from hangtime.spawn import as_world, spawn

TARGETS: Mapping[str, str] = MappingProxyType(
    {
        "js": "hangtime.export.js",
        "c": "hangtime.export.c",
        "nes": "hangtime.export.retro.nes",
        "z80": "hangtime.export.retro.z80",
    }
)
"""Each target's module, which has `generate(job: Job) -> Output`."""


def export(
    profile: ProfileLike,
    world: World | PathLike,
    target: str,
    folder: PathLike,
    *,
    prefix: str | None = None,
    pad: Mapping[str, int] | None = None,
    own_tiles: bool | Kind | Iterable[str] = False,
    offsets: Mapping[str, int] = MappingProxyType({}),
    force: bool = False,
) -> Exported:
    """Write a library that moves exactly as `Actor(profile, world)` does, and a playable demo.

    `prefix` begins every public name. `pad` gives the game's own bits for its buttons, like
    `{"left": 2, "right": 1, "jump": 0x80}`. With `own_tiles` the library asks the game what is in
    a cell: True allows for every kind, and a list for those alone. `offsets` places a body's
    fields on the Z80. `force` allows replacing files.
    """
    if target not in TARGETS:
        raise HangtimeError(f"there is no target {target}; {did_you_mean(target.lower(), TARGETS)}")
    if offsets and target != "z80":
        raise HangtimeError(f"only the z80 target has field offsets; leave them out for {target}")
    profile = load_profile(profile)
    world = as_world(world)
    job = Job(
        profile,
        world,
        start=spawn(profile.rules, world),
        prefix=None if prefix is None else checked_prefix(prefix),
        pad=None if pad is None else checked_pad(pad),
        own_tiles=checked_kinds(own_tiles),
        offsets=offsets,
    )
    output: Output = import_module(TARGETS[target]).generate(job)
    return write_folder(Path(folder), output, force=force)
