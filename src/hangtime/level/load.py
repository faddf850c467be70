"""Opening a level by path or bundled name."""

from pathlib import Path

from hangtime.files import PathLike, read_text, read_toml
from hangtime.level.world import World

BUNDLED = Path(__file__).with_name("bundled")


def bundled_levels() -> list[str]:
    return sorted(path.stem for path in BUNDLED.glob("*.toml"))


def load_level(level: PathLike, *, tile: float = 16, y_up: bool = False) -> World:
    if level in bundled_levels():
        table = read_toml(BUNDLED / f"{level}.toml")
        start, solids = table.pop("start", None), table.pop("solid", [])
        world = World.from_rows(table.pop("rows"), name=str(level), **table)
        if start:
            world.start = start
        for solid in solids:
            world.add_solid(*solid.pop("rect"), **solid)
    else:
        world = World.from_rows(read_text(Path(level)), tile=tile, name=str(level))
    world.y_up = y_up
    return world
