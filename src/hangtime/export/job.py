"""What a target is given, and what it gives back."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from hangtime.buttons import Button
from hangtime.kernel.state import Body
from hangtime.kernel.terrain import Terrain
from hangtime.level.tile import Kind
from hangtime.level.world import World
from hangtime.profile.profile import Profile


@dataclass(frozen=True)
class Job:
    """One export, with its options checked."""

    profile: Profile
    world: World
    start: Body
    """A fresh body at the level's start."""
    prefix: str | None
    """A word to begin every public name with, or None for the target's own."""
    pad: Mapping[Button, int] | None
    """The bits of the game's pad for every button (0 if it has none), or None for the target's."""
    own_tiles: Kind | None
    """The kinds that the game's own tile look-up may give, or None to use the level's tiles."""
    offsets: Mapping[str, int]
    """Where the game keeps a body's fields, in bytes. Only the Z80 reads it."""

    @property
    def terrain(self) -> Terrain:
        """What to fold: the level's terrain, allowing for all that the game's look-up may give."""
        terrain = self.world.terrain
        kinds = self.own_tiles or Kind.EMPTY
        if Kind.LADDER in kinds:
            kinds |= Kind.ONE_WAY  # its top
        return replace(terrain, kinds=terrain.kinds | int(kinds))


class Build(NamedTuple):
    """How to make the demo from the sources, inside their folder."""

    commands: tuple[tuple[str, ...], ...]
    products: tuple[str, ...]  # the files to keep; anything else that the commands make is dropped
    package: str  # what to install if a command's program is missing


class Output(NamedTuple):
    files: Mapping[str, str]
    advice: str  # one line on how to try the demo, from inside the folder
    build: Build | None = None
